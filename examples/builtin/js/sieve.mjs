/**
 * Counts the primes up to n.
 * @param {number} n
 * @returns {number}
 */
export function sieve(n) {
  const composite = new Uint8Array(n + 1);
  let primes = 0;
  for (let i = 2; i <= n; i++) {
    if (composite[i]) {
      continue;
    }
    primes++;
    for (let multiple = i + i; multiple <= n; multiple += i) {
      composite[multiple] = 1;
    }
  }
  return primes;
}
