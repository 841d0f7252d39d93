// Calls the function from several threads. The one that serves requests is the first, and
// each of the others is a worker that runs this module and loads the benchmark for itself.
import { once } from "node:events";
import { MessageChannel, Worker, isMainThread, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { Benchmark, Mistake } from "./benchmark.mjs";
import { cpuUsage, now } from "./clock.mjs";
import { Counters } from "./counters.mjs";

/** Lets all threads end together, whichever of them is the slowest. */
const CHUNKS_PER_THREAD = 64;
const CHUNKS_PER_READING = 8;
const MAX_CHUNK = 2 ** 29;

/** The places in the signals, which all threads share. */
const [BATCH, CLAIMED, FINISHED, REPORTED] = [0, 1, 2, 3];

/** @typedef {{ signals: Int32Array, sizes: Float64Array }} Shared sizes has the calls of a batch and of a chunk */
/** @typedef {{ error?: string, gc_count?: number, gc_pause_ns?: number, alloc_bytes?: number }} Tally */

export class Crew {
  /** @type {Shared} */
  #shared = { signals: new Int32Array(new SharedArrayBuffer(16)), sizes: new Float64Array(new SharedArrayBuffer(16)) };
  /** @type {import("node:worker_threads").MessagePort[]} */
  #ports = [];
  #counters = new Counters();
  #benchmark;
  #threads;
  #sharesState;

  /**
   * @param {Benchmark} benchmark
   * @param {number} threads
   * @param {boolean} sharesState
   */
  constructor(benchmark, threads, sharesState) {
    if (benchmark.hasReset) throw new Mistake("a reset function cannot be left untimed while other threads go on; remove it, or --threads");
    this.#benchmark = benchmark;
    this.#threads = threads;
    this.#sharesState = sharesState;
  }

  /**
   * Follows the first thread's own setup.
   * @param {string[]} words
   */
  async setup(words) {
    const state = this.#sharesState && this.#benchmark.keepsState ? this.#benchmark.state() : undefined;
    if (state !== undefined && !holdsSharedMemory(state, 6)) {
      throw new Mistake("JavaScript threads share only a SharedArrayBuffer, and the state holds none; put it in one, or give each thread its own state");
    }
    for (let i = 1; i < this.#threads; i++) {
      const { port1, port2 } = new MessageChannel();
      const given = { recipe: this.#benchmark.recipe, words, state, shared: this.#shared, port: port2 };
      await once(new Worker(new URL(import.meta.url), { workerData: given, transferList: [port2] }), "message");
      this.#ports.push(port1);
    }
  }

  /** @param {number} ops in all */
  async timeBatch(ops) {
    const { signals, sizes } = this.#shared;
    sizes.set([ops, Math.min(Math.ceil(ops / CHUNKS_PER_THREAD / this.#threads), MAX_CHUNK)]);
    signals.fill(0, CLAIMED);
    const cpuBefore = cpuUsage();
    const start = now();
    signal(signals, BATCH);
    await work(this.#benchmark, this.#shared, this.#counters);
    this.#awaitOthers(FINISHED);
    const elapsedMs = now() - start;
    const cpu = cpuUsage(cpuBefore);
    /** @type {Tally[]} */
    const tallies = [await this.#counters.readCounters(this.#benchmark.loop(), sizes[1])];
    this.#awaitOthers(REPORTED);
    tallies.push(...this.#ports.map((port) => receiveMessageOnPort(port)?.message));
    const failed = tallies.find((tally) => tally.error);
    if (failed) throw new Mistake(failed.error);
    return { ops, elapsed_ns: Math.round(elapsedMs * 1e6), cpu_ns: 1000 * (cpu.user + cpu.system), ...total(tallies) };
  }

  /** @param {number} place */
  #awaitOthers(place) {
    const { signals } = this.#shared;
    for (let count; (count = Atomics.load(signals, place)) < this.#threads - 1; ) Atomics.wait(signals, place, count);
  }
}

/**
 * Each worker has a heap of its own, whose collections stop only that worker.
 * @param {Tally[]} tallies
 */
function total(tallies) {
  const worked = tallies.filter((tally) => Object.keys(tally).length > 0);
  const sum = (/** @type {keyof Tally} */ name) => worked.reduce((all, tally) => all + Number(tally[name]), 0);
  // JSON writes NaN as null.
  return { gc_count: sum("gc_count"), gc_pause_ns: sum("gc_pause_ns") / tallies.length, alloc_bytes: sum("alloc_bytes") };
}

/**
 * Claims chunks of the batch until none is left.
 * @param {Benchmark} benchmark
 * @param {Shared} shared
 * @param {Counters} counters
 */
async function work(benchmark, { signals, sizes: [ops, chunk] }, counters) {
  const loop = benchmark.loop();
  for (let more = true; more; ) {
    let made = 0;
    counters.start();
    for (let i = 0; i < CHUNKS_PER_READING && more; i++) {
      const calls = Math.max(0, Math.min(chunk, ops - chunk * Atomics.add(signals, CLAIMED, 1))) | 0;
      more = calls > 0;
      made += calls;
      if (more && benchmark.isAsync) await loop(calls);
      else if (more) loop(calls);
    }
    if (made > 0) counters.stop(made);
  }
  benchmark.checkFinished(loop.sink[0]);
}

/**
 * @param {Int32Array} signals
 * @param {number} place
 */
function signal(signals, place) {
  Atomics.add(signals, place, 1);
  Atomics.notify(signals, place);
}

/**
 * @param {any} value
 * @param {number} depth
 * @returns {boolean}
 */
function holdsSharedMemory(value, depth) {
  if (ArrayBuffer.isView(value)) return value.buffer instanceof SharedArrayBuffer;
  if (value instanceof SharedArrayBuffer) return true;
  return depth > 0 && typeof value === "object" && Object.values(value ?? {}).some((part) => holdsSharedMemory(part, depth - 1));
}

/** @param {{ recipe: string[], words: string[], state: unknown, shared: Shared, port: import("node:worker_threads").MessagePort }} given */
async function serveAsWorker({ recipe, words, state, shared, port }) {
  const benchmark = Benchmark.from(recipe);
  await benchmark.setup(words, state);
  await benchmark.call(); // It shows whether the function is to be awaited.
  const counters = new Counters();
  parentPort?.postMessage("ready");
  for (let batches = 0; ; batches++) {
    Atomics.wait(shared.signals, BATCH, batches);
    const error = await work(benchmark, shared, counters).catch((failure) => `in a worker: ${failure}`);
    signal(shared.signals, FINISHED);
    port.postMessage({ ...(await counters.readCounters(benchmark.loop(), shared.sizes[1])), ...(error && { error }) });
    signal(shared.signals, REPORTED);
  }
}

if (!isMainThread && workerData?.recipe) await serveAsWorker(workerData);
