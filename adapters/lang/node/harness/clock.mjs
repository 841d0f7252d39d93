// The real clock and timers, taken before the benchmark is loaded, since it may put fakes in their place.
import process from "node:process";
import timers from "node:timers";

const { setImmediate } = timers;

/** In milliseconds. */
export const now = performance.now.bind(performance);

export const cpuUsage = process.cpuUsage.bind(process);

/** Lets the event loop turn once. */
export const turn = () => new Promise((resolve) => setImmediate(resolve));
