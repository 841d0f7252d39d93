// Reads and writes a page of orders with the engine's own JSON.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";

/** @typedef {{orders: {items: {quantity: number, priceCents: number}[]}[]}} Page */

/**
 * The setup of parse.
 * @param {string} path
 */
export function read(path) {
  return readFileSync(path);
}

/**
 * Returns what all orders cost, in cents.
 * @param {Buffer} document
 */
export function parse(document) {
  /** @type {Page} */
  const page = JSON.parse(document.toString());
  let cents = 0;
  for (const order of page.orders) {
    for (const item of order.items) {
      cents += item.quantity * item.priceCents;
    }
  }
  return cents;
}

/**
 * The setup of write.
 * @param {string} path
 * @returns {Page}
 */
export function load(path) {
  return JSON.parse(read(path).toString());
}

/**
 * Returns the document in UTF-8.
 * @param {Page} page
 */
export function write(page) {
  return Buffer.from(JSON.stringify(page));
}
