// Loaded before a benchmark file, this writes down what tinybench or mitata measured, and changes nothing else.
import { writeFileSync } from "node:fs";
import process from "node:process";

/** @type {object[]} */
const rows = [];
process.on("exit", () => writeFileSync(String(process.env.CONFORMANCE_ROWS), JSON.stringify(rows)));

/**
 * @param {any} owner
 * @param {string} method
 * @param {(self: any, result: any) => void} record
 */
function after(owner, method, record) {
  const original = owner[method];
  if (!original) return;
  owner[method] = function (/** @type {unknown[]} */ ...args) {
    const recorded = (/** @type {unknown} */ result) => (record(this, result), result);
    const result = original.apply(this, args);
    return result instanceof Promise ? result.then(recorded) : recorded(result);
  };
}

const library = await import(String(process.env.CONFORMANCE_LIBRARY));
for (const method of library.Bench ? ["run", "runSync"] : []) {
  after(library.Bench.prototype, method, ({ name, tasks }) => {
    for (const task of tasks) {
      rows.push({ name: `${name ?? ""}/${task.name}`, failed: Boolean(task.result?.error), ns: (task.result?.latency ?? task.result)?.mean * 1e6 });
    }
  });
}
if (library.B) {
  after(library.B.prototype, "run", (_, { alias, runs }) => {
    for (const { args, stats, error } of runs) {
      rows.push({ name: alias, params: Object.entries(args).map(([name, value]) => `${name}=${String(value)}`), failed: Boolean(error), ns: stats?.avg });
    }
  });
}
