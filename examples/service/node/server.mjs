// Lists a customer's orders, and prices a basket.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** @typedef {{ sku: string, quantity: number, cents: number }} Item */

/** @type {Map<number, { id: number, customer: number, items: Item[] }[]>} */
const orders = new Map();
for (let id = 0; id < 1000; id++) {
  const customer = id % 100;
  const items = Array.from({ length: 1 + (id % 3) }, (_, line) => ({
    sku: `S-${id + line}`,
    quantity: 1 + line,
    cents: 100 + id,
  }));
  orders.set(customer, [...(orders.get(customer) ?? []), { id, customer, items }]);
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<object | undefined>}
 */
async function route(request) {
  const url = new URL(request.url ?? "/", "http://127.0.0.1");
  if (request.method === "GET" && url.pathname === "/orders") {
    return orders.get(Number(url.searchParams.get("customer") ?? NaN));
  }
  if (request.method === "POST" && url.pathname === "/quote") {
    const { items } = /** @type {{ items: Item[] }} */ (await json(request));
    const cents = items.reduce((sum, item) => sum + item.quantity * item.cents, 0);
    return { lines: items.length, cents };
  }
  return undefined;
}

createServer(async (request, response) => {
  try {
    const value = await route(request);
    response.statusCode = value ? 200 : 404;
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify(value));
  } catch {
    response.writeHead(400).end();
  }
}).listen(Number(process.env.PORT), "127.0.0.1");
