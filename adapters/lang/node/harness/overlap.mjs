// Keeps several calls in flight on the event loop.
import { Mistake } from "./benchmark.mjs";
import { now } from "./clock.mjs";

/**
 * The elapsed time is that in which every lane was in use.
 * @param {import("./benchmark.mjs").Benchmark} benchmark
 * @param {number} calls
 * @param {number} lanes
 * @param {boolean} timed
 */
export async function timeOverlap(benchmark, calls, lanes, timed) {
  if (!benchmark.isAsync || benchmark.hasReset) {
    throw new Mistake("--concurrency needs an async function that has no reset; for a plain one, use --threads");
  }
  const callsNs = new Array(timed ? calls : 0).fill(0);
  let started = 0, ended = 0, elapsedMs = 0, busyMs = 0;
  async function work() {
    while (started < calls) {
      const call = started++, start = now();
      await benchmark.begin();
      const callMs = now() - start;
      if (timed) callsNs[call] = Math.round(callMs * 1e6);
      if (lanes <= call && call < calls - lanes) busyMs += callMs;
      if (++ended === lanes || ended === calls - lanes) elapsedMs = now() - elapsedMs;
    }
  }
  await Promise.all(Array.from({ length: lanes }, work));
  return { ops: calls, elapsed_ns: Math.round(elapsedMs * 1e6), busy_ns: Math.round(busyMs * 1e6), calls_ns: callsNs };
}
