import { parse } from "@babel/parser";

/** @param {number} functions */
export function newSource(functions) {
  return Array.from({ length: functions }, (_, i) => `function f${i}(items, limit) {
  let total = 0;
  for (const item of items) {
    if (item.size > limit && !item.hidden) { total += item.size * ${i}; } else { log("skipped", item.name); }
  }
  return { total, names: mapped(items, (item) => item.name) };
}`).join("\n");
}

/** @param {string} source */
export function parseSource(source) {
  return parse(source).program.body.length;
}
