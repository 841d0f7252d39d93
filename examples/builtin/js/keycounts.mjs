const KEYS = 2048;

/**
 * Counts n pseudo-random keys in a map that grows as it goes, then looks up
 * every possible key.
 * @param {number} n
 * @returns {number} the sum of key * count * count
 */
export function keyCounts(n) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  let seed = 1;
  for (let i = 0; i < n; i++) {
    seed = (seed * 25173 + 13849) & 0xffff;
    counts.set(seed >> 5, (counts.get(seed >> 5) ?? 0) + 1);
  }
  let sum = 0;
  for (let key = 0; key < KEYS; key++) {
    const count = counts.get(key) ?? 0;
    sum += key * count * count;
  }
  return sum;
}
