// Usage: node client.mjs REQUESTS_PER_SECOND SECONDS
// Sends at least one request to server.sock, and fails if nothing answers.
import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const [rate, seconds] = process.argv.slice(2).map(Number);

const began = performance.now();
for (let sent = 0; sent <= rate * seconds; sent++) {
  await sleep(Math.max(0, began + (1000 * sent) / rate - performance.now()));
  const [response] = await once(get({ socketPath: "server.sock", path: `/${sent}` }), "response");
  await once(response.resume(), "end");
}
