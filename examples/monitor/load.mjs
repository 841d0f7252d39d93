// Usage: node load.mjs DUTY MEBIBYTES SECONDS
// Holds that much memory, and keeps one core busy for that share of the time.
import { setTimeout as sleep } from "node:timers/promises";

const PERIOD_MS = 50;
const [duty, mebibytes, seconds] = process.argv.slice(2).map(Number);

const memory = Buffer.alloc(mebibytes * 2 ** 20, 1);
const began = performance.now();
for (let start = began; start < began + seconds * 1000; start += PERIOD_MS) {
  const idleAt = performance.now() + duty * PERIOD_MS;
  while (performance.now() < idleAt) {
    // Spinning is the load.
  }
  await sleep(Math.max(0, start + PERIOD_MS - performance.now()));
}
console.log(`held ${memory.length} bytes`);
