/**
 * Finds the largest singular value of an n by n matrix, by twenty steps of the
 * power method.
 * @param {number} n
 * @returns {number}
 */
export function spectralNorm(n) {
  let current = new Float64Array(n).fill(1), previous = new Float64Array(n);
  const scratch = new Float64Array(n);
  for (let step = 0; step < 20; step++) {
    [previous, current] = [current, previous];
    multiply(previous, scratch, false);
    multiply(scratch, current, true);
  }
  let along = 0, length = 0;
  for (let i = 0; i < n; i++) {
    along += current[i] * previous[i];
    length += previous[i] * previous[i];
  }
  return Math.sqrt(along / length);
}

/**
 * @param {Float64Array} vector
 * @param {Float64Array} product
 * @param {boolean} transposed
 */
function multiply(vector, product, transposed) {
  for (let i = 0; i < product.length; i++) {
    let sum = 0;
    for (let j = 0; j < vector.length; j++) {
      const row = transposed ? j : i;
      sum += vector[j] / ((((i + j) * (i + j + 1)) >> 1) + row + 1);
    }
    product[i] = sum;
  }
}
