import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/**
 * @param {string} path
 * @returns {Uint8Array}
 */
export function read(path) {
  return readFileSync(path);
}

/**
 * @param {Uint8Array} data
 * @returns {string} the standard library's SHA-256 in hexadecimal
 */
export function digest(data) {
  return createHash("sha256").update(data).digest("hex");
}
