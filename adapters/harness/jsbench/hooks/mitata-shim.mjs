// Stands in for mitata 1, with a run that measures only what was requested.
import * as mitata from "mitata";
import { endGroup, passOver } from "./company.mjs";
import { open, serveTrial } from "./mitata-trial.mjs";
import { answerList, endAfter, isRequested } from "./request.mjs";

export * from "mitata";

/** @typedef {import("./mitata-trial.mjs").Trial} Trial */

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
      const names = groupName ? [trial._name, `${groupName}/${trial._name}`] : [trial._name];
      if (isRequested(names, params)) await endAfter(serveTrial(mitata, trial, Object.fromEntries(args)));
      passOver(() => open(trial, Object.fromEntries(args)));
    }
  }
  answerList();
  await endGroup();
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
