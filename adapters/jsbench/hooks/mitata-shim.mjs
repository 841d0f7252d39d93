// Stands in for mitata 1, with a run that measures only what was requested.
import * as mitata from "mitata";
import { fail, finish, isRequested, request } from "./request.mjs";

export * from "mitata";

/** @typedef {{f: () => unknown, _name: string, _args: Record<string, unknown[]>, _gc: unknown}} Trial */

/** @type {{groupName: string | undefined, trial: Trial}[]} */
const declared = [];

/** @type {string | undefined} */
let groupName;

/** @param {[any, any]} args */
export function bench(...args) {
  const trial = mitata.bench(...args);
  declared.push({ groupName, trial: /** @type {any} */ (trial) });
  return trial;
}

/** @param {[any, any]} args */
export function group(...args) {
  const outer = groupName;
  const leave = () => void (groupName = outer);
  if (typeof args[0] === "string") groupName = args[0];
  const pending = /** @type {unknown} */ (mitata.group(...args));
  return pending instanceof Promise ? pending.then(leave) : leave();
}

/** @param {{filter?: RegExp}} options */
export async function run({ filter } = {}) {
  for (const { groupName, trial } of declared.splice(0)) {
    if (filter && !filter.test(trial._name)) continue;
    for (const args of combinations(Object.entries(trial._args))) {
      const params = args.map(([name, value]) => [String(name), String(value)]);
      if (isRequested(groupName, trial._name, params)) await measure(trial, Object.fromEntries(args)).catch(fail);
    }
  }
  return { layout: [], context: {}, benchmarks: [] };
}

/**
 * @param {[string, unknown[]][]} lists
 * @returns {unknown[][][]} for each combination, its pairs of name and value
 */
function combinations(lists) {
  if (lists.length === 0) return [[]];
  const [[name, values], ...rest] = lists;
  return values.flatMap((value) => combinations(rest).map((others) => [[name, value], ...others]));
}

/**
 * @param {Trial} trial
 * @param {Record<string, unknown>} args
 */
async function measure(trial, args) {
  /** @type {(timeMs: number, minSamples: number) => any} */
  const options = (timeMs, minSamples) => ({
    args,
    gc: trial._gc ? undefined : false,
    inner_gc: trial._gc === "inner",
    min_cpu_time: timeMs * 1e6,
    min_samples: minSamples,
    // mitata would drop the two slowest samples, and the collections in them.
    samples_threshold: Infinity,
  });
  if (request.warmupMs > 0) await mitata.measure(trial.f, options(request.warmupMs, 1));
  const { samples, ticks } = await mitata.measure(trial.f, options(request.measureMs, request.minSamples));
  finish(samples, ticks / samples.length);
}
