// mitata computes the arguments of a whole sample, and may collect, before it starts the
// clock. So a sample's length is part of what a benchmark means, and ours keep it, even
// where one spans several batches.

/** A sample of mitata's is one call, or this many of at most SHORT_MS. */
const SHORT_CALLS = 4096;
const SHORT_MS = 0.065536;

/** The fastest of some first calls decides, so that processes seldom disagree. */
const TRIAL_CALLS = 10;
const TRIAL_MS = 20;

const now = performance.now.bind(performance);

/** @typedef {import("./stepped.mjs").Work} Work */

export class Samples {
  #work;
  #time;
  #length = 1;
  /** How many of the present sample's calls are still to be made. */
  #left = 0;
  /** @type {unknown[][]} for each parameter, its value in each call */
  #arguments;
  /** @type {Samples | undefined} */
  #empty;

  /** @param {Work} work */
  static async prepare(work) {
    const first = [];
    for (const compute of work.parameters ?? []) first.push(await compute());
    const result = work.fn(...first);
    await result;
    const samples = new Samples(work, result instanceof Promise);
    let fastestMs = Infinity;
    for (let i = 0, start = now(); i < 2 || (i < TRIAL_CALLS && now() - start < TRIAL_MS); i++) {
      fastestMs = Math.min(fastestMs, await samples.loop(1));
    }
    if (fastestMs <= SHORT_MS) samples.#length = SHORT_CALLS;
    return samples;
  }

  /**
   * @param {Work} work
   * @param {boolean} isAsync
   */
  constructor(work, isAsync) {
    this.#work = work;
    this.isAsync = isAsync;
    this.#arguments = (work.parameters ?? []).map(() => []);
    this.#time = makeTimer(work.fn, this.#arguments, isAsync);
  }

  /** @type {import("../../../lang/node/harness/benchmark.mjs").Loop} */
  loop = Object.assign((/** @type {number} */ calls) => this.#run(calls), { sink: [] });

  emptyLoop() {
    if (!this.#empty) {
      const parameters = this.#arguments.map(() => () => 0);
      this.#empty = new Samples({ fn: this.isAsync ? async () => 0 : () => 0, parameters, close: async () => {} }, this.isAsync);
      this.#empty.#length = this.#length;
    }
    return this.#empty.loop;
  }

  /** @param {number} calls */
  async #run(calls) {
    let elapsedMs = 0;
    while (calls > 0) {
      if (this.#left === 0) await this.#begin();
      const from = this.#length - this.#left, count = Math.min(calls, this.#left);
      elapsedMs += await this.#time(from, from + count);
      this.#left -= count;
      calls -= count;
    }
    return elapsedMs;
  }

  async #begin() {
    const { parameters = [], beforeSample } = this.#work;
    for (let call = 0; call < this.#length; call++) {
      for (let i = 0; i < parameters.length; i++) {
        const value = parameters[i]();
        this.#arguments[i][call] = value instanceof Promise ? await value : value;
      }
    }
    beforeSample?.();
    this.#left = this.#length;
  }
}

let timers = 0;

/**
 * Each timer has another source text, and so a call site that sees one function only.
 * @param {Function} fn
 * @param {unknown[][]} columns
 * @param {boolean} isAsync
 * @returns {(from: number, to: number) => number | Promise<number>} the milliseconds that those calls took
 */
function makeTimer(fn, columns, isAsync) {
  const names = columns.map((_, i) => `column${i}`);
  const source = `"use strict";
    return ${isAsync ? "async " : ""}function timer${timers++}(from, to) {
      const start = now();
      for (let i = from; i < to; i++) ${isAsync ? "await " : ""}fn(${names.map((name) => `${name}[i]`).join()});
      return now() - start;
    }`;
  return new Function("fn", "now", ...names, source)(fn, now, ...columns);
}
