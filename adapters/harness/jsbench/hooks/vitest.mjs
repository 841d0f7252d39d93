// Runs one file through the project's own vitest, with vitest-runner.mjs as its runner
// or, from version 5, with vitest-provider.mjs as the provider of its benchmarks.
import { dirname, relative, sep } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { answerList, answerProject, endAfter, isRequested, libraryFile, request } from "./request.mjs";
import { divertCompiledConfigs } from "./vite-config.mjs";

/** A thread belongs to the process that is observed, as a fork would not. */
const ONE_THREAD = { pool: "threads", poolMatchGlobs: [], isolate: true, testTimeout: 0, retry: 0 };

/** Turns and pauses outlast vitest's patience, and are bounded by the orchestrator's. */
const IMPATIENCE = /^(\[vitest-\w+\]: Timeout calling|Test timed out)/;

const HAS_PROVIDERS = parseInt(request.library.version) >= 5;

async function main() {
  Object.assign(process.env, { TEST: "true", VITEST: "true" });
  process.env.NODE_ENV ??= "test";
  divertCompiledConfigs();
  const { createVitest } = await import(libraryFile("dist/node.js"));
  const options = {
    config: request.config || undefined,
    watch: false,
    cache: false,
    fsModuleCache: false,
    api: false,
    ui: false,
    fileParallelism: false,
    allowOnly: true,
    coverage: { enabled: false },
    benchmarkOnly: true,
    reporters: [{}],
  };
  // The project's reporters would write their files.
  const withoutReports = {
    name: "orchestrate",
    config(/** @type {any} */ config) {
      config.cacheDir = `${dirname(request.answerPath)}/vite`;
      config.test ??= {};
      config.test.benchmark = { ...config.test.benchmark, reporters: [{}], outputFile: undefined, outputJson: undefined, compare: undefined };
    },
  };
  const vitest = await createVitest(HAS_PROVIDERS ? "test" : "benchmark", options, { plugins: [withoutReports] });
  try {
    const projects = (await findProjects(vitest.projects)).filter((project) => !request.place || nameOf(project) === request.place.project);
    for (const { config } of vitest.projects) Object.assign(config, { include: [], includeSource: [], exclude: [] });
    const flags = projects.map(select);
    if (request.id) endOnStrayError(vitest);
    await vitest.start();
    projects.forEach((project, i) => answerProject(nameOf(project), flags[i], modulesOf(project.vite ?? project.server)));
    for (const file of vitest.state.getFiles()) check(file, nameOf(projects.find(({ config }) => config.name === file.projectName) ?? projects[0]));
  } finally {
    await vitest.close();
  }
}

/** @param {any} project */
function nameOf({ config }) {
  return (HAS_PROVIDERS ? config.benchmark.projectName : config.name) ?? "";
}

/**
 * Takes the projects whose patterns take in the file, or else the one that is nearest to it.
 * @param {any[]} projects
 */
async function findProjects(projects) {
  const source = request.source.replaceAll(sep, "/");
  const onNode = projects.filter(({ config }) => !config.browser?.enabled && /^(vm)?(threads|forks)$/i.test(config.pool) && !config.benchmark?.provider);
  if (onNode.length === 0) throw new Error("vitest runs this file in a browser, or with a pool or provider of the project's own, which cannot be measured here");
  const around = onNode.filter(({ config }) => source.startsWith(config.root + "/")).sort((a, b) => b.config.root.length - a.config.root.length);
  const matching = [];
  for (const project of around) if (await (project.matchesTestGlob ?? project.isTargetFile).call(project, source)) matching.push(project);
  return matching.length > 0 ? matching : [around[0] ?? onNode[0]];
}

/**
 * Returns the project's flags for V8, which a thread cannot have apart from its process.
 * @param {any} project
 */
function select(project) {
  const { config } = project;
  const path = relative(config.dir || config.root, request.source).replaceAll(sep, "/");
  const hook = fileURLToPath(new URL(HAS_PROVIDERS ? "./vitest-provider.mjs" : "./vitest-runner.mjs", import.meta.url)).replaceAll(sep, "/");
  // For a project that has Vite load every dependency, and so our modules too.
  (project.vite ?? project.server).config.server.fs.allow.push(dirname(dirname(dirname(hook))));
  /** @type {string[]} */
  const given = config.execArgv ?? config.poolOptions?.[config.pool]?.execArgv ?? [];
  const flags = given.filter(isForV8), execArgv = given.filter((flag) => !isForV8(flag));
  if (!request.id) flags.forEach((flag) => setFlagsFromString(flag));
  Object.assign(config, ONE_THREAD, { include: [escaped(path, /[*?[\]{}()!+@|]/g)], execArgv });
  if (config.poolOptions) config.poolOptions.threads = { ...config.poolOptions.threads, execArgv };
  if (!HAS_PROVIDERS) {
    config.runner = hook;
    return flags;
  }
  config.benchmark.provider = hook;
  project.benchmark.writeResult = async () => {};
  if (request.place) config.testNamePattern = new RegExp(`^${escaped(request.place.test, /[\\^$.*+?()[\]{}|]/g).replaceAll(" > ", "(?: > | )")}$`);
  return flags;
}

/**
 * @param {string} text
 * @param {RegExp} special
 */
function escaped(text, special) {
  return text.replace(special, "\\$&");
}

/**
 * Node.js lists its own flags, and a few of V8's among them.
 * @param {string} flag
 */
function isForV8(flag) {
  return flag.startsWith("--") && (!process.allowedNodeEnvironmentFlags.has(flag) || /^--(expose.gc|max.(old|semi).space|jitless|stack.trace.limit|perf.|interpreted.)/.test(flag));
}

/**
 * A benchmark that leaves one behind in each call would pile up millions.
 * @param {any} vitest
 */
function endOnStrayError({ state, config }) {
  const catchError = state.catchError.bind(state);
  state.catchError = (/** @type {unknown[]} */ ...args) => {
    catchError(...args);
    const stray = state.getUnhandledErrors().find((/** @type {any} */ error) => !IMPATIENCE.test(error?.message));
    if (stray && !config.dangerouslyIgnoreUnhandledErrors) void endAfter(Promise.reject(stray));
  };
}

/**
 * Throws what failed. In a list, a test that fails before its benchmarks stands for them.
 * @param {any} task
 * @param {string} project
 */
function check(task, project) {
  const failure = task.result?.errors?.find((/** @type {any} */ error) => !IMPATIENCE.test(error.message));
  if (failure && !task.meta?.readsTimes) {
    if (request.action !== "list" || task.type !== "test") throw failure;
    if (task.benchmarks.length === 0) isRequested([task.fullTestName.replaceAll(" > ", "/")], [], "", { project, test: task.fullTestName });
    answerList();
  }
  for (const inner of task.tasks ?? []) check(inner, project);
}

/**
 * Only Vite knows where aliases and plugins lead.
 * @param {any} server
 * @returns {string[]}
 */
function modulesOf(server) {
  const graphs = server.environments ? Object.values(server.environments).map((environment) => environment.moduleGraph) : [server.moduleGraph];
  const files = graphs.flatMap((graph) => [...graph.fileToModulesMap.keys()]);
  return [...files, ...server.config.configFileDependencies].filter((file) => !file.includes("/node_modules/"));
}

await endAfter(main());
