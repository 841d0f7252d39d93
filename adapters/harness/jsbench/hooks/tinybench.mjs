// Takes over Bench.run and Bench.runSync, in tinybench 2 to 6.
import { existsSync } from "node:fs";
import process from "node:process";
import { endGroup } from "./company.mjs";
import { answerFailure, answerList, endAfter, isRequested, libraryFile, readSource, request } from "./request.mjs";
import { configure, nativeRuns } from "./tinybench-native.mjs";
import { passOverTask, serveTask } from "./tinybench-task.mjs";

/** @typedef {any} Bench Its shape differs between versions. */

/** @type {WeakSet<object>} */
const seenTasks = new WeakSet();

/**
 * What add was given, which later versions keep private.
 * @type {WeakMap<object, {fn: any, options: any}>}
 */
const definitions = new WeakMap();

/** @param {any} library */
function takeOver(library) {
  const prototype = library.Bench.prototype;
  const { add, run, runSync, warmup } = prototype;
  /**
   * @this {Bench}
   * @param {[string, any, any]} args
   */
  prototype.add = function (...args) {
    this.retainSamples = true; // A task reads this as it is made.
    const result = add.apply(this, args);
    definitions.set(this.getTask(args[0]), { fn: args[1], options: args[2] ?? {} });
    return result;
  };
  // Nobody reads this table, and in version 2 it throws once a task has failed.
  prototype.table = () => [];
  // Tasks that are not measured still run once, for the code that prints their results.
  let taken = false;
  prototype.run = async function () {
    if (taken) return run.call(this);
    const task = findRequested(this, (other) => passOverTask({ library, bench: this, task: other, ...definitions.get(other) }));
    if (!task) {
      await endGroup();
      return run.call(configure(this, 0, 1));
    }
    taken = true;
    await endAfter(serveTask({ library, bench: this, task, ...definitions.get(task) }));
  };
  if (warmup) {
    prototype.warmup = function () {
      return warmup.call(Object.assign(this, { warmupTime: 0, warmupIterations: 1 }));
    };
  }
  // Version 2 has this way in as well, and its run calls it in turn.
  const { runConcurrently } = prototype;
  if (runConcurrently) {
    prototype.runConcurrently = function (threshold = Infinity, concurrency = "bench") {
      if (taken || this.tasks.every((/** @type {object} */ task) => seenTasks.has(task))) return runConcurrently.call(this, threshold, concurrency);
      return Object.assign(this, { threshold, concurrency }).run();
    };
  }
  if (!runSync) return;
  prototype.runSync = function () {
    const task = findRequested(this);
    if (!task) return runSync.call(configure(this, 0, 1));
    if (request.action === "drive") driveSync(this, task, runSync);
    const obstacle = /\bfinally\s*\{/.test(readSource()) ? "it may call runSync inside try and finally" : undefined;
    void endAfter(serveTask({ library, bench: this, task, obstacle, ...definitions.get(task) }));
    abandonFile();
  };
}

/**
 * @param {Bench} bench
 * @param {(task: any) => void} [passOver]
 */
function findRequested(bench, passOver) {
  for (const task of bench.tasks) {
    if (seenTasks.has(task)) continue;
    seenTasks.add(task);
    if (isRequested(bench.name ? [task.name, `${bench.name}/${task.name}`] : [task.name])) return task;
    passOver?.(task);
  }
  answerList();
}

/**
 * @param {Bench} bench
 * @param {any} task
 * @param {() => void} runSync
 */
function driveSync(bench, task, runSync) {
  try {
    for (const ready of nativeRuns(bench, task)) runSync.call(ready);
  } catch (failure) {
    answerFailure(failure);
  }
  process.exit(0);
}

/** Stepping needs the event loop, and only a throw gets there without running the rest of the file. */
function abandonFile() {
  const abandoned = new Error("orchestrate has taken over from runSync");
  process.exit = /** @type {any} */ (() => {});
  process.on("uncaughtException", (failure) => failure === abandoned || void endAfter(Promise.reject(failure)));
  throw abandoned;
}

// Early versions come as two builds, and the file may load either.
for (const build of ["dist/index.js", "dist/index.cjs"].map(libraryFile)) {
  if (!existsSync(new URL(build))) continue;
  const library = await import(build);
  takeOver(library.Bench ? library : library.default);
}
