// Takes over Bench.run and Bench.runSync, in tinybench 2 to 6.
import { pathToFileURL } from "node:url";
import { fail, findLibrary, finish, isRequested, request } from "./request.mjs";

/** tinybench keeps and sorts a sample for every call, so a tiny task must stop early. */
const MAX_CALLS = 300_000;

const PILOT_MS = 5;

/** @typedef {any} Bench Its shape differs between versions. */

/** @type {WeakSet<object>} */
const seenTasks = new WeakSet();

/** @param {Bench} prototype */
function takeOver(prototype) {
  const { add, run, runSync } = prototype;
  /** @param {unknown[]} args */
  prototype.add = function (...args) {
    this.retainSamples = true; // A task reads this as it is made.
    return add.apply(this, args);
  };
  // Nobody reads this table, and in version 2 it throws once a task has failed.
  prototype.table = () => [];
  // Tasks that are not measured still run once, for the code that prints their results.
  prototype.run = async function () {
    const task = keepRequested(this);
    if (!task) return run.call(configure(this, 0, 1));
    for (const bench of stages(this, task)) await run.call(bench);
  };
  if (!runSync) return;
  prototype.runSync = function () {
    const task = keepRequested(this);
    if (!task) return runSync.call(configure(this, 0, 1));
    for (const bench of stages(this, task)) runSync.call(bench);
  };
}

/**
 * If the requested task is in this bench, removes the others and returns it.
 * @param {Bench} bench
 */
function keepRequested(bench) {
  for (const task of bench.tasks) {
    if (seenTasks.has(task)) continue;
    seenTasks.add(task);
    if (!isRequested(bench.name, task.name, [])) continue;
    for (const other of bench.tasks) if (other !== task) bench.remove(other.name);
    return task;
  }
}

/**
 * Yields the bench for a pilot, the warm-up and the measurement, then answers.
 * @param {Bench} bench
 * @param {any} task
 */
function* stages(bench, task) {
  /** @type {number[]} */
  let samplesMs = [];
  for (const [timeMs, calls] of [[PILOT_MS, 1], [request.warmupMs, 1], [request.measureMs, request.minSamples]]) {
    if (timeMs === 0) continue;
    const callMs = samplesMs[samplesMs.length >> 1] || Infinity;
    bench.reset();
    yield configure(bench, Math.min(timeMs, callMs * MAX_CALLS), calls);
    if (task.result?.error) fail(task.result.error);
    samplesMs = task.result?.latency?.samples ?? task.result?.samples;
    if (!samplesMs) fail(`${task.name} gave no samples; it was aborted, or sets retainSamples: false`);
  }
  finish(samplesMs.map((ms) => ms * 1e6), 1);
}

/**
 * @param {Bench} bench
 * @param {number} time
 * @param {number} iterations
 */
function configure(bench, time, iterations) {
  // Versions 3 and 4 keep their options apart, and in version 2 warmup is a method.
  const options = bench.opts ?? bench;
  Object.assign(options, { time, iterations, throws: false, timerOverhead: undefined });
  if (options.warmup === true) options.warmup = false;
  return bench;
}

// Early versions come as two builds, and the file may load either.
const main = findLibrary();
for (const build of new Set([main, main.replace(/\.cjs$/, ".js")])) {
  const library = await import(pathToFileURL(build).href);
  takeOver((library.Bench ?? library.default.Bench).prototype);
}
