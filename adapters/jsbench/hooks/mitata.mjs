// Makes imports of mitata load mitata-shim.mjs: a module's exports cannot be patched.
import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { findLibrary } from "./request.mjs";

register("./mitata-resolve.mjs", import.meta.url, { data: pathToFileURL(findLibrary()).href });
