// An ordinary mitata file: `node parse.bench.mjs` runs it without orchestrate.
import { bench, do_not_optimize, run } from "mitata";

/** @param {number} length */
function numbers(length) {
  return Array.from({ length }, (_, i) => i * 7);
}

bench("parse $n numbers", function* (/** @type {import("mitata").k_state} */ state) {
  const text = JSON.stringify(numbers(state.get("n")));
  yield () => do_not_optimize(JSON.parse(text));
}).args("n", [100, 10000]);

bench("split and convert", function* () {
  const text = numbers(100).join();
  yield () => do_not_optimize(text.split(",").map(Number));
});

await run();
