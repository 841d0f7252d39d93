// What the hooks share: the orchestrator's request, and the ways to answer it.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import process from "node:process";
import { setImmediate } from "node:timers/promises";

/** Samples that differ by less than this factor are stored as one, with a weight. */
const SAME_TIME = 1.005;

/** @typedef {{project: string, test: string}} Place where vitest has a benchmark */

/**
 * The action is to list the benchmarks, to survey them or, for the one with this id, to probe whether it
 * can be stepped, to step it, or to drive it in the library's own loop.
 * @type {{action: "list" | "survey" | "probe" | "step" | "drive", id: string, place?: Place, company: boolean,
 *   source: string, config: string,
 *   library: {name: string, version: string, folder: string}, answerPath: string,
 *   warmupMs: number, measureMs: number, minSamples: number}}
 */
export const request = JSON.parse(String(process.env.ORCHESTRATE_JSBENCH));

/** @type {{id: string, names: string[], params: string[][], native?: string, place?: Place}[]} */
const entries = [];

/** @type {Map<string, number>} */
const namesakes = new Map();

/** @param {string} path within the library's folder */
export function libraryFile(path) {
  return pathToFileURL(`${request.library.folder}/${path}`).href;
}

/**
 * Counts one more benchmark, and says whether it is the one that was asked for.
 * @param {string[]} names from the shortest to the fullest
 * @param {string[][]} params
 * @param {string} [native] why it needs the library's own loop, or "" if it is known not to
 * @param {Place} [place]
 */
export function isRequested(names, params = [], native = undefined, place = undefined) {
  const title = [names.at(-1), ...params.map((param) => param.join("=")), ...(place?.project ? ["in", place.project] : [])].join(" ");
  const count = (namesakes.get(title) ?? 0) + 1;
  namesakes.set(title, count);
  const id = `${title} (number ${count})`;
  entries.push({ id, params, native, place, names: count === 1 ? names : names.map((name) => `${name} #${count}`) });
  return id === request.id;
}

export function lastId() {
  return entries.at(-1)?.id ?? "";
}

/** @param {string} id of a benchmark that needs those before it */
export function answerCompany(id) {
  answer({ company: { [id]: true } });
}

/** Answers with what has been counted so far, which a later crash then cannot lose. */
export function answerList() {
  if (request.action === "list") answer({ entries: entries.splice(0) });
}

/**
 * @param {string} name of a project of vitest's
 * @param {string[]} flags that its processes need
 * @param {string[]} modules its files that were loaded
 */
export function answerProject(name, flags, modules) {
  if (request.action === "list") answer({ projects: { [name]: { flags, modules } } });
}

/** @param {string | undefined} reason why the benchmark needs the library's own loop */
export function answerProbe(reason) {
  answer({ native: reason ?? "" });
}

/**
 * Merging the samples keeps their sum.
 * @param {number[]} sortedNs the time per call in each sample
 * @param {number} calls in each sample
 */
export function answerSamples(sortedNs, calls) {
  const timesNs = [], weights = [];
  for (let first = 0, next = 0; first < sortedNs.length; first = next) {
    let sum = sortedNs[next++];
    while (sortedNs[next] <= sortedNs[first] * SAME_TIME) sum += sortedNs[next++];
    timesNs.push((sum / (next - first)) * calls);
    weights.push(next - first);
  }
  answer({ timesNs, weights, calls });
}

/** @param {any} failure an error, or what is left of one that came from another thread */
export function answerFailure(failure) {
  const place = failure?.stack?.match(/\n +at .*/)?.[0] ?? "";
  const error = (failure?.message ? `${failure.name}: ${failure.message}` : String(failure)) + place;
  // While it steps, the orchestrator reads no answer, and shows what was printed.
  if (request.action === "step") writeFileSync(2, error + "\n");
  else if (request.action !== "survey") answer({ error });
}

/** Taken now, in case the file replaces it. */
const exit = process.exit.bind(process);

/**
 * Ends the process once the work is done, so that the rest of the file never runs.
 * @param {Promise<unknown>} work
 */
export async function endAfter(work) {
  try {
    await work;
    await strayErrors();
  } catch (failure) {
    answerFailure(failure);
    exit(1);
  }
  exit(0);
}

/** Only a turn of the event loop lets Node.js see a promise that nobody handles. */
export async function strayErrors() {
  await setImmediate();
}

export function readSource() {
  return readFileSync(request.source, "utf8");
}

/**
 * An answer is a line for each thing that became known, in whichever thread.
 * @param {object} fields
 */
function answer(fields) {
  appendFileSync(request.answerPath, JSON.stringify(fields) + "\n");
}
