// Serves one exported function. Takes what Benchmark.from does.
import process from "node:process";
import { Benchmark } from "./benchmark.mjs";
import { serve } from "./serve.mjs";

const VERSION = "1";

await serve(Benchmark.from(process.argv.slice(2)), VERSION);
// The benchmark's timers and workers may not keep the process alive.
process.exit(0);
