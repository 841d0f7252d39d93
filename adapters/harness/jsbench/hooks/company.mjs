// A benchmark may use what an earlier one of its group left behind, such as a filled map.
// Alone in a process it would then do other work than under its library.
import process from "node:process";
import { answerCompany, lastId, request } from "./request.mjs";

/** A call that takes this many times as long after the others, and this much longer, depends on them. */
const FAR_FACTOR = 4;
const LEAST_GAP_MS = 0.02;

/** How long each runs in a survey, and when it keeps another company: about as under its library. */
const GLANCE_MS = 5;
const COMPANY_MS = 600;

/** A group whose first calls take longer is not surveyed. */
const SURVEY_MS = 3000;

const now = performance.now.bind(performance);

/** @typedef {() => Promise<import("./stepped.mjs").Work>} Open */

/** @type {{id: string, open: Open}[]} */
const passed = [];

/** @param {Open} open sets up the benchmark that was counted last, and was not requested */
export function passOver(open) {
  passed.push({ id: lastId(), open });
}

/** Runs those that were passed over, if the requested one needs them. */
export async function keepCompany() {
  if (request.company) for (const { open } of passed.splice(0)) await fastestCall(open, COMPANY_MS);
}

/** A survey calls each benchmark before those that precede it have run, and again after. */
export async function endGroup() {
  const group = passed.splice(0), aloneMs = [], start = now();
  if (request.action !== "survey" || group.length < 2) return;
  for (let i = group.length - 1; i > 0; i--) {
    aloneMs[i] = (await fastestCall(group[i].open, 0)).wallMs;
    if (now() - start > SURVEY_MS) return;
  }
  for (const [i, { id, open }] of group.entries()) {
    const { busyMs } = await fastestCall(open, GLANCE_MS);
    if (busyMs < Infinity && (aloneMs[i] === Infinity || busyMs > FAR_FACTOR * aloneMs[i] + LEAST_GAP_MS)) answerCompany(id);
  }
}

/**
 * Makes a few calls, or as many as fill the time. A busy machine cannot lengthen busyMs. A failure takes for ever.
 * @param {Open} open
 * @param {number} fillMs
 */
async function fastestCall(open, fillMs) {
  let wallMs = Infinity, busyMs = Infinity;
  try {
    const { fn, before, after, parameters = [], close } = await open();
    for (let calls = 0, end = now() + fillMs; calls === 0 || now() < end + (calls < 3 ? GLANCE_MS : 0); calls++) {
      await before?.();
      const values = parameters.length > 0 ? await Promise.all(parameters.map((compute) => compute())) : [];
      const used = process.cpuUsage(), start = now();
      await fn(...values);
      const elapsedMs = now() - start, { user, system } = process.cpuUsage(used);
      wallMs = Math.min(wallMs, elapsedMs);
      busyMs = Math.min(busyMs, elapsedMs, (user + system) / 1e3);
      await after?.();
    }
    await close();
    return { wallMs, busyMs };
  } catch {
    return { wallMs: Infinity, busyMs: Infinity };
  }
}
