/** @typedef {{id: number, name: string, tags: string[]}} Row */

/**
 * @param {number} count
 * @returns {Row[]}
 */
export function rows(count) {
  return Array.from({ length: count }, (_, id) => ({ id, name: `row ${id}`, tags: ["new", "unread"] }));
}

/**
 * Copies rows through JSON.
 * @param {Row[]} table
 * @returns {number} the sum of their ids
 */
export function viaJson(table) {
  /** @type {Row[]} */
  const copy = JSON.parse(JSON.stringify(table));
  return copy.reduce((sum, row) => sum + row.id, 0);
}

/**
 * Awaits each row in turn. The harness awaits an async function.
 * @param {Row[]} table
 * @returns {Promise<number>} the sum of their ids
 */
export async function viaPromises(table) {
  let sum = 0;
  for (const row of table) {
    sum += await Promise.resolve(row.id);
  }
  return sum;
}
