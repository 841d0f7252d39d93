// The JavaScript side of the accuracy benchmark; the Go side explains the workloads.
import process from "node:process";

const liveTrees = 1 << 14;
const treeDepth = 6;

/** @typedef {{rounds: number, composite: Uint8Array}} Sieves */
/** @typedef {{left: Node | null, right: Node | null, payload: number}} Node */
/** @typedef {{trees: Node[], next: number}} Heap */

/** @returns {Sieves} */
export function newSieves() {
  return { rounds: Number(process.env.ROUNDS), composite: new Uint8Array(5001) };
}

/** @param {Sieves} s */
export function runSieves(s) {
  let total = 0;
  for (let round = 0; round < s.rounds; round++) {
    total += sieve(s.composite);
  }
  return total / s.rounds;
}

/** @param {Uint8Array} composite */
function sieve(composite) {
  composite.fill(0);
  let primes = 0;
  for (let i = 2; i < composite.length; i++) {
    if (!composite[i]) {
      primes++;
      for (let multiple = 2 * i; multiple < composite.length; multiple += i) {
        composite[multiple] = 1;
      }
    }
  }
  return primes;
}

/** @returns {Heap} */
export function newHeap() {
  return { trees: Array.from({ length: liveTrees }, () => grow(treeDepth)), next: 0 };
}

/** @param {Heap} h */
export function churn(h) {
  h.next = (h.next + 7919) % liveTrees;
  for (let i = 0; i < 8; i++) {
    h.trees[h.next] = grow(treeDepth);
  }
  return h.trees.length;
}

/**
 * @param {number} depth
 * @returns {Node}
 */
function grow(depth) {
  if (depth === 0) {
    return { left: null, right: null, payload: 0 };
  }
  return { left: grow(depth - 1), right: grow(depth - 1), payload: depth };
}
