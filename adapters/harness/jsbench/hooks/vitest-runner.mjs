// Runs in the worker of vitest 1 to 4, once that has loaded the file, in place of its loop over benchmarks.
import { endGroup } from "./company.mjs";
import { answerList, isRequested, libraryFile } from "./request.mjs";
import { benchObstacle, passOverTask, serveTask } from "./tinybench-task.mjs";

const { NodeBenchmarkRunner } = await import(libraryFile("dist/runners.js"));
const { getBenchFn, getBenchOptions } = await import(libraryFile("dist/suite.js"));

export default class extends NodeBenchmarkRunner {
  /** @param {any} file */
  async runSuite(file) {
    const library = await this.importTinybench();
    for (const [name, benchmark] of benchmarksOf(file, "")) {
      const bench = new library.Bench(getBenchOptions(benchmark)).add(name, getBenchFn(benchmark));
      const chosen = { library, bench, task: bench.getTask(name), warmsUp: true };
      if (isRequested([name], [], benchObstacle(chosen) ?? "", { project: this.config.name ?? "", test: "" })) return serveTask(chosen);
      passOverTask(chosen);
    }
    answerList();
    await endGroup();
  }
}

/**
 * Leaves out what skip, todo and only do.
 * @param {any} suite
 * @param {string} prefix
 * @returns {Generator<[string, any]>}
 */
function* benchmarksOf(suite, prefix) {
  for (const task of suite.tasks) {
    if (task.mode !== "run" && task.mode !== "queued") continue;
    if (task.meta?.benchmark) yield [prefix + task.name, task];
    else if (task.type === "suite") yield* benchmarksOf(task, `${prefix}${task.name}/`);
  }
}
