/**
 * Takes every order of n pancakes and flips the top ones, as many as the
 * topmost says, until the smallest is on top.
 * @param {number} n
 * @returns {number} 100 times the alternating sum of the flips, plus the most flips that any order took
 */
export function fannkuch(n) {
  const order = new Int32Array(n), stack = new Int32Array(n), turns = new Int32Array(n);
  for (let i = 0; i < n; i++) {
    order[i] = i;
  }
  let checksum = 0, most = 0, sign = 1;
  do {
    stack.set(order);
    const flips = countFlips(stack);
    checksum += sign * flips;
    most = Math.max(most, flips);
    sign = -sign;
  } while (nextOrder(order, turns));
  return 100 * checksum + most;
}

/**
 * @param {Int32Array} stack
 * @returns {number}
 */
function countFlips(stack) {
  let flips = 0;
  for (; stack[0] !== 0; flips++) {
    for (let low = 0, high = stack[0]; low < high; low++, high--) {
      const held = stack[low];
      stack[low] = stack[high];
      stack[high] = held;
    }
  }
  return flips;
}

/**
 * Rotates ever longer prefixes, like the wheels of an odometer.
 * @param {Int32Array} order
 * @param {Int32Array} turns
 * @returns {boolean}
 */
function nextOrder(order, turns) {
  for (let end = 1; end < order.length; end++) {
    const top = order[0];
    for (let i = 0; i < end; i++) {
      order[i] = order[i + 1];
    }
    order[end] = top;
    if (++turns[end] <= end) {
      return true;
    }
    turns[end] = 0;
  }
  return false;
}
