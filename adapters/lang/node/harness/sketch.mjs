const ELEMENTS = 64;
const DEPTH = 12;
const LENGTH = 50_000;

/**
 * Answers a state request with numbers that stand for what the state holds, or with
 * nothing if it is too large. It calls no getter and advances no iterator.
 * @param {unknown} state
 */
export function sketchOf(state) {
  /** @type {number[]} */
  const numbers = [];
  const seen = new Set();

  /**
   * @param {unknown} value
   * @param {number} depth
   */
  function add(value, depth) {
    if (value === null || value === undefined || depth > DEPTH || numbers.length > LENGTH) return;
    if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean") {
      numbers.push(Number.isFinite(Number(value)) ? Number(value) : 0);
    } else if (typeof value === "string") {
      numbers.push(value.length, hash(value.slice(0, ELEMENTS)));
    } else if (typeof value !== "object" || seen.has(value)) {
      numbers.push(1);
    } else {
      seen.add(value);
      const parts = partsOf(value);
      numbers.push(parts.length);
      const taken = Math.min(parts.length, ELEMENTS);
      for (let i = 0; i < taken; i++) add(parts[Math.floor((i * parts.length) / taken)], depth + 1);
    }
  }

  add(state, 0);
  return numbers.length > LENGTH ? undefined : numbers;
}

/**
 * @param {any} object
 * @returns {ArrayLike<unknown>}
 */
function partsOf(object) {
  if (Array.isArray(object) || (ArrayBuffer.isView(object) && "length" in object)) return /** @type {any} */ (object);
  if (object instanceof Map || object instanceof Set) return [...object.values()];
  return Object.values(Object.getOwnPropertyDescriptors(object)).map((property) => property.value);
}

/** @param {string} text */
function hash(text) {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (31 * sum + text.charCodeAt(i)) | 0;
  return sum;
}
