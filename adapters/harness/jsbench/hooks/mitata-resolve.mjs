// Module hooks: the shim gets the real mitata, and everyone else gets the shim.
const shim = new URL("./mitata-shim.mjs", import.meta.url).href;
let library = "";

/** @param {string} url */
export function initialize(url) {
  library = url;
}

/** @type {import("node:module").ResolveHook} */
export function resolve(specifier, context, next) {
  if (specifier !== "mitata") return next(specifier, context);
  return { url: context.parentURL === shim ? library : shim, shortCircuit: true };
}
