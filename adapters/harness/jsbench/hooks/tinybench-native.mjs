// Measures a task in tinybench's own loop.
import { answerSamples, request } from "./request.mjs";

/** tinybench keeps and sorts a sample for every call, so a tiny task must stop early. */
const MAX_CALLS = 300_000;

/** Even without a warm-up, the length of a call is learnt for this long. */
const PILOT_MS = 5;

/** Keeps one misleading run from making the next one huge. */
const MOST_GROWTH = 10;

const now = performance.now.bind(performance);

/**
 * Yields the bench each time that it is to be run, then answers with the last run's samples.
 * @param {any} bench
 * @param {any} task
 */
export function* nativeRuns(bench, task) {
  // Tasks that run side by side are part of each other's time.
  if (bench.concurrency !== "bench") for (const other of bench.tasks) if (other !== task) bench.remove(other.name);
  if (bench.concurrency) {
    // The file's own counts decide how many calls are in flight.
    Object.assign(optionsOf(bench), { throws: false, timerOverhead: undefined });
    yield bench;
  } else {
    // Runs are counted in calls, since the library would count time as the task reports it.
    let calls = 1, callMs = 0;
    for (let leftMs = Math.max(request.warmupMs, PILOT_MS); leftMs > 0; ) {
      const start = now();
      yield configure(bench, 0, calls);
      const elapsedMs = now() - start;
      samplesOf(task);
      bench.reset();
      callMs = elapsedMs / calls;
      leftMs -= elapsedMs;
      calls = Math.ceil(Math.min(calls * MOST_GROWTH, Math.max(calls, leftMs / callMs), MAX_CALLS));
    }
    yield configure(bench, 0, Math.max(request.minSamples, Math.ceil(Math.min(request.measureMs / callMs, MAX_CALLS))));
  }
  answerSamples(samplesOf(task).map((ms) => ms * 1e6), 1);
}

/**
 * @param {any} task
 * @returns {number[]}
 */
function samplesOf(task) {
  if (task.result?.error) throw task.result.error;
  const samples = task.result?.latency?.samples ?? task.result?.samples;
  if (!samples) throw new Error(`${task.name} gave no samples; it was aborted, or sets retainSamples: false`);
  return samples;
}

/**
 * Versions 3 and 4 keep their options apart.
 * @param {any} bench
 */
export function optionsOf(bench) {
  return bench.opts ?? bench;
}

/**
 * @param {any} bench
 * @param {number} time
 * @param {number} iterations
 */
export function configure(bench, time, iterations) {
  const options = optionsOf(bench);
  Object.assign(options, { time, iterations, throws: false, timerOverhead: undefined });
  // In version 2 warmup is a method.
  if (options.warmup === true) options.warmup = false;
  return bench;
}
