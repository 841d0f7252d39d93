/**
 * Makes n pseudo-random numbers.
 * @param {number} n
 * @returns {Int32Array}
 */
export function unsorted(n) {
  const numbers = new Int32Array(n);
  let seed = 1;
  for (let i = 0; i < n; i++) {
    seed = (seed * 25173 + 13849) & 0xffff;
    numbers[i] = seed;
  }
  return numbers;
}

/**
 * Sorts a copy with the standard library.
 * @param {Int32Array} numbers
 * @returns {number} the sum of rank * number
 */
export function sort(numbers) {
  const sorted = numbers.toSorted();
  let sum = 0;
  for (let rank = 0; rank < sorted.length; rank++) {
    sum += rank * sorted[rank];
  }
  return sum;
}
