import { PerformanceObserver } from "node:perf_hooks";
import process from "node:process";
import v8 from "node:v8";
import { cpuUsage, now, turn } from "./clock.mjs";

const isNode = !process.versions.bun && !process.versions.deno;

/** Below this share of calls, the spans without a collection do not stand for the batch. */
const MIN_SEEN_SHARE = 0.25;

/**
 * @typedef {object} Span
 * @property {number} calls
 * @property {number} startMs
 * @property {number} endMs
 * @property {number} cpuUs
 * @property {number} bytes how much the heap and its buffers grew, or NaN if either shrank
 */

/**
 * Adds up what the runtime did between each start and stop. No engine tells when its
 * compiler works.
 *
 * v8.GCProfiler would give exact allocation, but it writes JSON inside every collection,
 * and so slows what it watches. Instead the heap is read around each span, and the spans
 * without a collection give the bytes per call.
 */
export class Counters {
  /** @type {Span[]} */
  #spans = [];
  /** @type {import("node:perf_hooks").PerformanceEntry[]} */
  #collections = [];
  #observer = new PerformanceObserver((list) => this.#collections.push(...list.getEntries()));
  #heap = readHeap();
  #cpu = cpuUsage();
  #startMs = 0;

  constructor() {
    if (!isNode) return;
    this.#observer.observe({ entryTypes: ["gc"] });
    // Otherwise V8 would collect, untimed, while readCounters lets the event loop turn.
    v8.setFlagsFromString("--no-minor-gc-task --no-incremental-marking-task");
  }

  start() {
    this.#heap = readHeap();
    this.#cpu = cpuUsage();
    this.#startMs = now();
  }

  /** @param {number} calls */
  stop(calls) {
    const endMs = now();
    const cpu = cpuUsage(this.#cpu);
    const bytes = growth(this.#heap, readHeap());
    this.#spans.push({ calls, startMs: this.#startMs, endMs, cpuUs: cpu.user + cpu.system, bytes });
  }

  /**
   * Returns the batch's fields, and begins the next. What is unknown is undefined.
   * @param {import("./benchmark.mjs").Loop} loop
   * @param {number} chunk the calls that one entry of the loop made
   */
  async readCounters(loop, chunk) {
    const spans = this.#spans.splice(0);
    const collections = await this.#takeCollections();
    if (spans.length === 0) return {};
    const ownBytes = await this.#ownBytes(loop, Math.ceil(spans[0].calls / chunk));
    let cpuUs = 0, count = 0, pauseMs = 0, calls = 0, seenCalls = 0, seenBytes = 0;
    for (const span of spans) {
      const countBefore = count;
      for (const { startTime, duration } of collections) {
        if (startTime < span.startMs || startTime >= span.endMs) continue;
        count++;
        pauseMs += duration;
      }
      cpuUs += span.cpuUs;
      calls += span.calls;
      if (count === countBefore && span.bytes >= 0) {
        seenCalls += span.calls;
        seenBytes += span.bytes - ownBytes;
      }
    }
    const seenEnough = seenCalls >= MIN_SEEN_SHARE * calls && ownBytes >= 0;
    return {
      gc_count: isNode ? count : undefined,
      gc_pause_ns: isNode ? Math.round(pauseMs * 1e6) : undefined,
      alloc_bytes: seenEnough ? Math.max(0, Math.round((seenBytes * calls) / seenCalls)) : undefined,
      cpu_ns: cpuUs * 1000,
    };
  }

  /** Node.js announces collections from the event loop. */
  async #takeCollections() {
    if (!isNode) return [];
    await turn();
    return [...this.#collections.splice(0), ...this.#observer.takeRecords()];
  }

  /**
   * What reading the counters and entering the loop add to a span: the least of a few tries.
   * @param {import("./benchmark.mjs").Loop} loop
   * @param {number} entries
   */
  async #ownBytes(loop, entries) {
    for (let i = 0, idleMs = 0; i < 3; i++) {
      this.start();
      for (let entry = 0; entry < entries; entry++) {
        const elapsedMs = loop(0);
        idleMs = idleMs + (typeof elapsedMs === "number" ? elapsedMs : await elapsedMs);
      }
      this.stop(0);
    }
    const tries = this.#spans.splice(0).filter((span) => span.bytes >= 0);
    return tries.length > 0 ? Math.min(...tries.map((span) => span.bytes)) : NaN;
  }
}

/** Only Node.js tells when it has collected, without which a heap's size says nothing. */
function readHeap() {
  return isNode ? v8.getHeapStatistics() : undefined;
}

/**
 * Typed arrays count too, as arrays do elsewhere.
 * @param {v8.HeapInfo | undefined} before
 * @param {v8.HeapInfo | undefined} after
 */
function growth(before, after) {
  if (!before || !after) return NaN;
  const heap = after.used_heap_size - before.used_heap_size;
  const buffers = after.external_memory - before.external_memory;
  return heap < 0 || buffers < 0 ? NaN : heap + buffers;
}
