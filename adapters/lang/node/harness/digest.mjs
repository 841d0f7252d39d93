// Sums up a byte array or a list in the form that docs/protocol.md gives.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";

const DEPTH = 32;

/**
 * Returns undefined for any other object, and for a list that holds one.
 * @param {unknown} result
 */
export function digestOf(result) {
  const hash = createHash("sha256");
  const bytes = bytesOf(result);
  if (bytes) return { type: "bytes", text: `${bytes.length}:${hash.update(bytes).digest("hex")}` };
  if (!isList(result) || !write(hash, result, 1)) return undefined;
  return { type: "list", text: `${result.length}:${hash.digest("hex")}` };
}

/**
 * Says whether the value could be written.
 * @param {import("node:crypto").Hash} hash
 * @param {unknown} value
 * @param {number} depth
 * @returns {boolean}
 */
function write(hash, value, depth) {
  const bytes = typeof value === "string" ? Buffer.from(value) : bytesOf(value);
  if (bytes) {
    hash.update(`s${bytes.length}:`).update(bytes);
  } else if (isList(value)) {
    if (depth > DEPTH) return false;
    hash.update("[");
    for (let i = 0; i < value.length; i++) if (!write(hash, value[i], depth + 1)) return false;
    hash.update("]");
  } else {
    const text = plainText(value);
    if (!text) return false;
    hash.update(text);
  }
  return true;
}

/** @param {unknown} element */
function plainText(element) {
  const value = typeof element === "number" && !Number.isInteger(element) ? Math.fround(element) : element;
  if (value === null || value === undefined) return "n;";
  if (typeof value === "boolean") return `b${Number(value)};`;
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return `i${value};`;
  if (typeof value !== "number") return undefined;
  if (Number.isNaN(value)) return "f7ff8000000000000;";
  const bits = Buffer.alloc(8);
  bits.writeDoubleBE(value);
  return `f${bits.toString("hex")};`;
}

/** @param {unknown} value */
function bytesOf(value) {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof Uint8Array || value instanceof Int8Array || value instanceof Uint8ClampedArray || value instanceof DataView) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  return undefined;
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
function isList(value) {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
