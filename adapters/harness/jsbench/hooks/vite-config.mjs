// Vite compiles a config into a file within the project, imports that, and deletes it.
// Here that file is never written: the module hooks below serve it from a scratch folder.
import fs from "node:fs";
import { register } from "node:module";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { request } from "./request.mjs";

const COMPILED_CONFIG = /\.timestamp-\d+-\w+\.mjs$/;

/** @param {string} path */
function standIn(path) {
  return join(dirname(request.answerPath), basename(path));
}

export function divertCompiledConfigs() {
  let registered = false;
  const { mkdir, writeFile } = fs.promises;
  Object.assign(fs.promises, {
    /** @type {(path: any, options: any) => Promise<unknown>} */
    mkdir: async (path, options) => (basename(String(path)) === ".vite-temp" ? undefined : mkdir(path, options)),
    /** @type {typeof writeFile} */
    writeFile(path, ...rest) {
      if (!COMPILED_CONFIG.test(String(path))) return writeFile(path, ...rest);
      // The hooks slow every import, so they wait until vitest and Vite are loaded.
      if (!registered) register(import.meta.url);
      registered = true;
      return writeFile(standIn(String(path)), ...rest);
    },
  });
}

/** @type {import("node:module").ResolveHook} */
export function resolve(specifier, context, next) {
  return COMPILED_CONFIG.test(specifier) ? { url: specifier, shortCircuit: true } : next(specifier, context);
}

/** @type {import("node:module").LoadHook} */
export function load(url, context, next) {
  if (!COMPILED_CONFIG.test(url)) return next(url, context);
  return { format: "module", source: fs.readFileSync(standIn(fileURLToPath(url))), shortCircuit: true };
}
