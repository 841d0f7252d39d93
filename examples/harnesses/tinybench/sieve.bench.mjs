// An ordinary tinybench file: `node sieve.bench.mjs` runs it without orchestrate.
import { Bench } from "tinybench";

/** @param {number} n */
function sieve(n) {
  const composite = new Uint8Array(n + 1);
  let primes = 0;
  for (let i = 2; i <= n; i++) {
    if (composite[i]) continue;
    primes++;
    for (let multiple = i * i; multiple <= n; multiple += i) composite[multiple] = 1;
  }
  return primes;
}

const bench = new Bench();
for (const n of [5000, 50000]) {
  bench.add(`sieve ${n}`, () => sieve(n));
}
await bench.run();
console.table(bench.table());
