// Makes the engine load prepared code in the place of some files. They keep their own
// paths, so import.meta, installed packages and stack traces are as they would be.
import { readFileSync } from "node:fs";
import Module from "node:module";
import { dirname, extname, resolve as resolvePath } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";

/**
 * @typedef {object} Prepared
 * @property {string} [code]
 * @property {string} [format] as Node.js calls it
 * @property {Record<string, string>} [imports] the file that each imported name means
 */

/** @typedef {{ source: string, overlay: string }} Paths */

/** @type {Map<string, Prepared>} */
const modules = new Map();
let folder = "";

/** The parts of node:module that are newer than Node.js 20, or that only tools use. */
const loader = /** @type {any} */ (Module);

/**
 * @param {Paths} paths
 * @returns {Promise<object>} the source's module
 */
export async function importOverlaid(paths) {
  initialize(paths);
  const { bun, deno } = process.versions;
  if ((bun || deno) && modules.get(paths.source)?.format === "commonjs") return { default: runCommonJS(paths.source) };
  if (deno) await prepareInDeno(paths.source);
  if (bun) installInBun(paths.source);
  else installHooks(paths);
  // By now Deno has the file itself under its own name.
  const path = deno ? `${paths.source}.mjs` : paths.source;
  modules.set(path, modules.get(paths.source) ?? {});
  return import(pathToFileURL(path).href);
}

/** @param {Paths} paths */
function installHooks(paths) {
  if (loader.registerHooks) loader.registerHooks({ resolve, load });
  else if (loader.register && !process.versions.deno) loader.register(import.meta.url, { data: paths }); // On a thread of its own.
  else throw new Error("this source takes Node.js 20.6, Deno 2.8 or a later one; an earlier one runs JavaScript that exports its function");
  // require looks for a file before it asks the hooks.
  const findFile = loader._resolveFilename;
  loader._resolveFilename = (/** @type {string} */ name, /** @type {any} */ parent, /** @type {unknown[]} */ ...rest) =>
    importedBy(modules.get(parent?.filename), name) ?? findFile.call(loader, name, parent, ...rest);
}

/**
 * Deno compiles no import of a module that a hook gave it. Asking for an export that
 * is not there makes it compile them all, and stop before it runs any.
 * @param {string} source
 */
function prepareInDeno(source) {
  const asking = `import { missing } from ${JSON.stringify(pathToFileURL(source).href)};`;
  return import(`data:text/javascript,${encodeURIComponent(asking)}`).catch(() => undefined);
}

/**
 * The hooks of Deno and Bun take only ES modules.
 * @param {string} source
 */
function runCommonJS(source) {
  const module = { exports: {} };
  const scope = { module, exports: module.exports, require: Module.createRequire(source), __filename: source, __dirname: folder };
  const code = String(modules.get(source)?.code).replace(/^#!/, "//");
  compileFunction(code, Object.keys(scope), { filename: source }).apply(module.exports, Object.values(scope));
  return module.exports;
}

/**
 * Bun knows TypeScript, so only the source itself is ever replaced.
 * @param {string} source
 */
function installInBun(source) {
  const filter = new RegExp(`^${source.replace(/[^\w/]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`)}$`);
  const loaded = { contents: modules.get(source)?.code, loader: extname(source).replace(/^\.[cm]?/, "") };
  Object(globalThis).Bun.plugin({ name: "overlay", setup: (/** @type {any} */ build) => build.onLoad({ filter }, () => loaded) });
}

/** @param {Paths} paths */
export function initialize({ source, overlay }) {
  folder = dirname(source);
  for (const [path, prepared] of Object.entries(JSON.parse(readFileSync(overlay, "utf8")))) {
    modules.set(resolvePath(folder, path), prepared);
  }
}

/** @param {string | undefined} url */
const preparedAt = (url) => (url?.startsWith("file:") ? modules.get(fileURLToPath(url)) : undefined);

/**
 * @param {Prepared | undefined} importer
 * @param {string} name
 */
function importedBy(importer, name) {
  const path = importer?.imports?.[name];
  return typeof path === "string" ? resolvePath(folder, path) : undefined;
}

/**
 * @param {string} name
 * @param {{ parentURL?: string }} context
 * @param {Function} next
 */
export function resolve(name, context, next) {
  if (preparedAt(name)) return { url: name, shortCircuit: true };
  const path = importedBy(preparedAt(context.parentURL), name);
  return path ? { url: pathToFileURL(path).href, shortCircuit: true } : next(name, context);
}

/**
 * @param {string} url
 * @param {object} context
 * @param {Function} next
 */
export function load(url, context, next) {
  const prepared = preparedAt(url);
  return prepared?.format ? { format: prepared.format, source: prepared.code ?? "", shortCircuit: true } : next(url, context);
}
