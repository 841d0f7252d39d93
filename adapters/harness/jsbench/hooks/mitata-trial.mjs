// What a benchmark of mitata means: its generator, computed parameters and collections.
import { keepCompany } from "./company.mjs";
import { answerProbe, answerSamples, request } from "./request.mjs";
import { step } from "./stepped.mjs";

/** @typedef {{f: any, _name: string, _args: Record<string, unknown[]>, _gc: unknown}} Trial */

/** @typedef {Record<string, unknown>} Args */

/**
 * Does what was requested with one benchmark.
 * @param {any} mitata
 * @param {Trial} trial
 * @param {Args} args
 */
export async function serveTrial(mitata, trial, args) {
  if (request.action === "drive") return drive(mitata, trial, args);
  if (request.action === "step") return step(() => open(trial, args));
  if (!isGenerator(trial.f)) return answerProbe(trial.f.length > 0 ? "it runs its own loop over the state" : undefined);
  const generator = trial.f(stateOf(args));
  const { value } = await generator.next();
  // Whatever follows the yield may check the work of calls, of which there were none.
  await (async () => generator.next())().catch(() => {});
  if (value?.manual && !value.bench) return answerProbe("it reports its own duration");
  answerProbe((value?.concurrency ?? args.concurrency) > 1 ? "its calls run concurrently" : undefined);
}

/** @param {Function} fn */
function isGenerator(fn) {
  return /GeneratorFunction]$/.test(Object.prototype.toString.call(fn));
}

/** @param {Args} args */
function stateOf(args) {
  return { get: (/** @type {string} */ name) => args[name] };
}

/**
 * @param {Trial} trial
 * @param {Args} args
 * @returns {Promise<import("./stepped.mjs").Work>}
 */
export async function open(trial, args) {
  const generator = isGenerator(trial.f) ? trial.f(stateOf(args)) : undefined;
  const yielded = generator ? (await generator.next()).value : trial.f;
  const fn = typeof yielded === "function" && yielded.length === 0 ? yielded : yielded?.bench;
  if (typeof fn !== "function") throw new TypeError("a generator must yield a function without parameters, or an object with bench");
  const parameters = Array.from({ length: fn.length }, (_, i) => yielded[i]);
  if (parameters.some((compute) => typeof compute !== "function")) {
    throw new TypeError("each parameter of bench needs a function that computes it, as in [0]() {}");
  }
  const collect = /** @type {() => void} */ (globalThis.gc);
  if (trial._gc) collect();
  return { fn, parameters, beforeSample: trial._gc === "inner" ? collect : undefined, close: async () => void (await generator?.next()) };
}

/**
 * @param {any} mitata
 * @param {Trial} trial
 * @param {Args} args
 */
async function drive(mitata, trial, args) {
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
  await keepCompany();
  if (request.warmupMs > 0) await mitata.measure(trial.f, options(request.warmupMs, 1));
  const { samples, ticks } = await mitata.measure(trial.f, options(request.measureMs, request.minSamples));
  answerSamples(samples, ticks / samples.length);
}
