import { readFileSync } from "node:fs";

const REQUEST = /"(?:GET|POST) [^ ]+ HTTP\/[0-9.]+" ([0-9]{3}) ([0-9]+)/g;

/**
 * @param {string} path
 * @returns {string}
 */
export function read(path) {
  return readFileSync(path, "utf8");
}

/**
 * Sums the sizes of the successful requests in a web server's log.
 * @param {string} log
 * @returns {number}
 */
export function bytesServed(log) {
  let total = 0;
  for (const match of log.matchAll(REQUEST)) {
    if (match[1] === "200") {
      total += Number(match[2]);
    }
  }
  return total;
}
