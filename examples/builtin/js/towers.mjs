/** @typedef {{size: number, below: Disc | null}} Disc */

/**
 * Solves the towers of Hanoi.
 * @param {number} discs
 * @returns {number} the number of moves
 */
export function towers(discs) {
  /** @type {(Disc | null)[]} */
  const tops = [null, null, null];
  for (let size = discs; size > 0; size--) {
    tops[0] = { size, below: tops[0] };
  }
  return moveTower(tops, discs, 0, 1);
}

/**
 * @param {(Disc | null)[]} tops
 * @param {number} height
 * @param {number} from
 * @param {number} to
 * @returns {number}
 */
function moveTower(tops, height, from, to) {
  if (height === 0) {
    return 0;
  }
  const spare = 3 - from - to;
  const moves = moveTower(tops, height - 1, from, spare);
  moveDisc(tops, from, to);
  return moves + 1 + moveTower(tops, height - 1, spare, to);
}

/**
 * @param {(Disc | null)[]} tops
 * @param {number} from
 * @param {number} to
 */
function moveDisc(tops, from, to) {
  const moved = /** @type {Disc} */ (tops[from]), target = tops[to];
  if (target !== null && target.size < moved.size) {
    throw new Error("a disc was put on a smaller one");
  }
  tops[from] = moved.below;
  moved.below = target;
  tops[to] = moved;
}
