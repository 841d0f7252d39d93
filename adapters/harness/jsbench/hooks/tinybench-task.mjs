// What a task of tinybench means: its hooks, and what keeps it from being stepped.
import { keepCompany, passOver } from "./company.mjs";
import { answerProbe, request } from "./request.mjs";
import { step } from "./stepped.mjs";
import { nativeRuns, optionsOf } from "./tinybench-native.mjs";

/**
 * @typedef {object} Chosen
 * @property {any} library
 * @property {any} bench
 * @property {any} task
 * @property {any} [fn]
 * @property {any} [options]
 * @property {boolean} [warmsUp] if not for the bench's options to say
 * @property {string} [obstacle] to stepping, if the caller knows of one
 */

/**
 * Does what was requested with one task.
 * @param {Chosen} chosen
 */
export async function serveTask(chosen) {
  if (request.action === "probe") return answerProbe(chosen.obstacle ?? benchObstacle(chosen) ?? (await callObstacle(chosen)));
  if (request.action === "step") return step(() => open(chosen));
  await keepCompany();
  // A concurrent bench keeps its own warm-up.
  if (!chosen.bench.concurrency) await warmUp(chosen);
  for (const bench of nativeRuns(chosen.bench, chosen.task)) await bench.run();
}

/** @param {Chosen} chosen */
export function passOverTask(chosen) {
  passOver(() => begin(chosen, "run"));
}

/** @param {Chosen} chosen */
export function benchObstacle({ library, bench }) {
  if (bench.concurrency) return "its calls run concurrently";
  const clock = bench.timestampProvider ?? optionsOf(bench).now;
  const exported = Object.values(library);
  const isWallClock = exported.includes(clock) || exported.includes(clock.fn);
  return isWallClock ? undefined : "it brings a clock of its own";
}

/** @param {Chosen} chosen */
export async function callObstacle(chosen) {
  const work = await open(chosen);
  const { returned, result } = await callOnce(work);
  await work.close();
  if (typeof result?.overriddenDuration === "number") return "it reports its own duration";
  if (chosen.options?.async === false && returned !== result) return "it returns a promise that it asks not to await";
}

/** @param {Chosen} chosen */
async function open(chosen) {
  await warmUp(chosen);
  return begin(chosen, "run");
}

/**
 * Hooks may count on a warm-up that comes before the run, so there is one of a single call.
 * @param {Chosen} chosen
 */
async function warmUp(chosen) {
  if (!(chosen.warmsUp ?? optionsOf(chosen.bench).warmup === true)) return;
  const work = await begin(chosen, "warmup");
  await callOnce(work);
  await work.close();
}

/**
 * @param {Chosen} chosen
 * @param {"warmup" | "run"} mode
 * @returns {Promise<import("./stepped.mjs").Work>}
 */
async function begin({ bench, task, fn, options }, mode) {
  await optionsOf(bench).setup(task, mode);
  // In version 2 a setup can change these, which is how vitest's users get hooks around calls.
  const { beforeAll, beforeEach, afterEach, afterAll } = task.opts ?? options;
  await beforeAll?.call(task, mode);
  return {
    fn: (task.fn ?? fn).bind(task),
    before: beforeEach?.bind(task, mode),
    after: afterEach?.bind(task, mode),
    async close() {
      await afterAll?.call(task, mode);
      await optionsOf(bench).teardown(task, mode);
    },
  };
}

/** @param {import("./stepped.mjs").Work} work */
async function callOnce({ before, fn, after }) {
  await before?.();
  const returned = fn();
  const result = await returned;
  await after?.();
  return { returned, result };
}
