// JavaScript has no lock, but it has atomic operations on shared memory.

export const create = () => new Int32Array(new SharedArrayBuffer(4));

/** @param {Int32Array} count */
export function atomic(count) {
  return (Atomics.add(count, 0, 1) + 1) | 0;
}
