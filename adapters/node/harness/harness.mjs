// Serves one exported function. Takes the source, then the names of the function, setup and reset,
// and the file of an overlay if there is one.
import process from "node:process";
import { Benchmark } from "./benchmark.mjs";
import { serve } from "./serve.mjs";

const VERSION = "1";

const [source, functionName, setupName, resetName, overlay] = process.argv.slice(2);
const load = overlay ? async () => (await import("./overlay.mjs")).importOverlaid({ source, overlay }) : undefined;
await serve(new Benchmark(source, functionName, setupName, resetName, load), VERSION);
// The benchmark's timers and workers may not keep the process alive.
process.exit(0);
