// What the hooks share: the orchestrator's request, and the ways to answer it.
import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";

/** Samples that differ by less than this factor are stored as one, with a weight. */
const SAME_TIME = 1.005;

/**
 * Without an id, the benchmarks are only listed.
 * @type {{library: string, answerPath: string, id: string,
 *   warmupMs: number, measureMs: number, minSamples: number}}
 */
export const request = JSON.parse(String(process.env.ORCHESTRATE_JSBENCH));

/** Resolves packages as the benchmark file does. */
const requireFromSource = createRequire(realpathSync(process.argv[1]));

/** @type {{id: string, names: string[], params: string[][]}[]} */
const entries = [];

/** Returns the library's main file. */
export function findLibrary() {
  try {
    return requireFromSource.resolve(request.library);
  } catch {
    return fail(`${request.library} is not installed; run npm install in ${dirname(process.argv[1])}`);
  }
}

/**
 * Counts one more benchmark, and says whether it is the one to measure.
 * @param {string | undefined} group
 * @param {string} name
 * @param {string[][]} params
 */
export function isRequested(group, name, params) {
  const names = group ? [name, `${group}/${name}`] : [name];
  const id = `${names.at(-1)} (number ${entries.length + 1})`;
  entries.push({ id, names, params });
  if (!request.id) answer({ entries });
  return id === request.id;
}

/**
 * Answers with the samples, and ends the process. Merging keeps their sum.
 * @param {number[]} sortedNs the time per call in each sample
 * @param {number} calls in each sample
 * @returns {never}
 */
export function finish(sortedNs, calls) {
  const timesNs = [], weights = [];
  for (let first = 0, next = 0; first < sortedNs.length; first = next) {
    let sum = sortedNs[next++];
    while (sortedNs[next] <= sortedNs[first] * SAME_TIME) sum += sortedNs[next++];
    timesNs.push((sum / (next - first)) * calls);
    weights.push(next - first);
  }
  answer({ timesNs, weights, calls, libraryVersion: libraryVersion() });
  process.exit(0);
}

/**
 * @param {unknown} failure
 * @returns {never}
 */
export function fail(failure) {
  const place = failure instanceof Error ? failure.stack?.match(/\n +at .*/)?.[0] : undefined;
  answer({ error: String(failure) + (place ?? "") });
  process.exit(1);
}

/** @param {object} fields */
function answer(fields) {
  writeFileSync(request.answerPath, JSON.stringify(fields));
}

function libraryVersion() {
  let folder = dirname(findLibrary());
  while (!existsSync(join(folder, "package.json")) && folder !== dirname(folder)) folder = dirname(folder);
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).version;
}
