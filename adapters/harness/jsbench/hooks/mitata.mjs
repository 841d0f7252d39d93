// Makes imports of mitata load mitata-shim.mjs: a module's exports cannot be patched.
import { register } from "node:module";
import { libraryFile } from "./request.mjs";

register("./mitata-resolve.mjs", import.meta.url, { data: libraryFile("src/main.mjs") });
