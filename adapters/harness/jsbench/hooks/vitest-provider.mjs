// Runs in the worker of vitest 5, which hands it each group of benchmarks that a test runs.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { endGroup } from "./company.mjs";
import { answerList, isRequested, libraryFile, request } from "./request.mjs";
import { benchObstacle, callObstacle, passOverTask, serveTask } from "./tinybench-task.mjs";

const library = await import(pathToFileURL(createRequire(libraryFile("package.json")).resolve("tinybench")).href);
const { expect } = await import(libraryFile("dist/index.js"));

/** @this {{isNot: boolean}} */
function holds() {
  return { pass: !this.isNot, message: () => "" };
}

/** @typedef {{name: string, fn: Function, fnOpts: any}} Registration */

export default {
  /** @param {{test: any, config: any, options: any, registrations: Registration[]}} group */
  async run({ test, config, options, registrations }) {
    // A process has no times of its own to compare.
    expect.extend({ toBeFasterThan: holds, toBeSlowerThan: holds });
    const tests = test.fullTestName.replaceAll(" > ", "/");
    const place = { project: config.projectName, test: test.fullTestName };
    const results = [], others = [];
    for (const { name, fn, fnOpts } of registrations) {
      const bench = new library.Bench({ ...options, now: undefined, retainSamples: true }).add(name, fn, fnOpts);
      const chosen = { library, bench, task: bench.getTask(name), fn, options: fnOpts ?? {} };
      // The test may check what all its benchmarks did. A failure shows again when its row is measured.
      const obstacle = request.action === "list" ? (benchObstacle(chosen) ?? (await callObstacle(chosen).catch(() => undefined))) : undefined;
      if (isRequested([name, `${tests}/${name}`], [], obstacle ?? "", place)) {
        await serveTask(chosen);
      } else if (request.action !== "list") {
        passOverTask(chosen);
        others.push(chosen);
      }
      results.push(resultOf(name, test));
    }
    answerList();
    await endGroup();
    for (const chosen of others) await callObstacle(chosen).catch(() => undefined);
    return results;
  },
};

/**
 * Stands for a result, and notes if the test reads it: what that then concludes means nothing.
 * @param {string} name
 * @param {any} test
 */
function resultOf(name, test) {
  const reported = test.benchmarks.length;
  const statistics = new Proxy({}, { get: () => 1 });
  const plain = { name, state: "completed", latency: { mean: 1 }, throughput: { mean: 1 }, period: 1, totalTime: 1 };
  return new Proxy(plain, {
    get(target, key) {
      if (test.benchmarks.length === reported || !["latency", "throughput", "period", "totalTime"].includes(String(key))) return Reflect.get(target, key);
      test.meta.readsTimes = true;
      return key === "latency" || key === "throughput" ? statistics : 1;
    },
  });
}
