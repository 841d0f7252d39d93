// Runs one file through the project's own vitest, 1 to 4, with vitest-runner.mjs as its runner.
import { dirname, relative, sep } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { answerModules, endAfter, libraryFile, request } from "./request.mjs";
import { divertCompiledConfigs } from "./vite-config.mjs";

/** A thread belongs to the process that is observed, as a fork would not. */
const ONE_THREAD = { pool: "threads", poolMatchGlobs: [], isolate: true };

async function main() {
  Object.assign(process.env, { TEST: "true", VITEST: "true" });
  process.env.NODE_ENV ??= "test";
  divertCompiledConfigs();
  const { createVitest } = await import(libraryFile("dist/node.js"));
  const options = {
    config: request.config || undefined,
    watch: false,
    cache: false,
    api: false,
    ui: false,
    fileParallelism: false,
    allowOnly: true,
    coverage: { enabled: false },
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
  const vitest = await createVitest("benchmark", options, { plugins: [withoutReports] });
  try {
    const project = await findProject(vitest.projects);
    select(project, vitest);
    await vitest.start();
    answerModules(modulesOf(project.vite ?? project.server));
    const [file] = vitest.state.getFiles();
    const failure = file?.result?.errors?.[0] ?? (file?.result?.state === "pass" ? undefined : vitest.state.getUnhandledErrors()[0]);
    if (failure) throw failure;
  } finally {
    await vitest.close();
  }
}

/**
 * Prefers a project whose patterns take in the file, and then the one that is nearest to it.
 * @param {any[]} projects
 */
async function findProject(projects) {
  const source = request.source.replaceAll(sep, "/");
  const onNode = projects.filter(({ config }) => !config.browser?.enabled && /^(vm)?(threads|forks)$/i.test(config.pool));
  if (onNode.length === 0) throw new Error("vitest runs this file in a browser or a pool of the project's own, which cannot be measured here");
  const around = onNode.filter(({ config }) => source.startsWith(config.root + "/")).sort((a, b) => b.config.root.length - a.config.root.length);
  for (const project of around) if (await (project.matchesTestGlob ?? project.isTargetFile).call(project, source)) return project;
  return around[0] ?? onNode[0];
}

/**
 * @param {any} chosen
 * @param {any} vitest
 */
function select(chosen, vitest) {
  for (const { config } of vitest.projects) Object.assign(config, { include: [], includeSource: [], exclude: [] });
  const path = relative(chosen.config.dir || chosen.config.root, request.source).replaceAll(sep, "/");
  const runner = fileURLToPath(new URL("./vitest-runner.mjs", import.meta.url)).replaceAll(sep, "/");
  // For a project that has Vite load every dependency, and so our modules too.
  (chosen.vite ?? chosen.server).config.server.fs.allow.push(dirname(dirname(dirname(runner))));
  Object.assign(chosen.config, ONE_THREAD, { include: [path.replace(/[*?[\]{}()!+@|]/g, "\\$&")], runner });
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
