// Serves one exported function. Takes the source, then the names of the function, setup and reset.
import process from "node:process";
import { Benchmark } from "./benchmark.mjs";
import { serve } from "./serve.mjs";

const VERSION = "1";

const [source, functionName, setupName, resetName] = process.argv.slice(2);
await serve(new Benchmark(source, functionName, setupName, resetName), VERSION);
// The benchmark's timers and workers may not keep the process alive.
process.exit(0);
