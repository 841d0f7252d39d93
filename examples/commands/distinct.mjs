// Prints the number of distinct lines on standard input.
import { readFileSync } from "node:fs";

const lines = readFileSync(0, "utf8").trimEnd().split("\n");
console.log(String(new Set(lines).size));
