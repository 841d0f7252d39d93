package jsbench

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/adapters"
)

// A hook moves the clock on by an hour, which would show if it were timed.
const hourNs = 3600e9

const skippingClock = `const real = performance.now.bind(performance);
let skipped = 0;
performance.now = () => real() + skipped;
globalThis.skipHour = () => void (skipped += 3600e3);`

const tinybenchForms = `import { Bench } from "tinybench";
const log = [], note = (word) => () => void (log.push(word), skipHour());
const hooked = new Bench({ warmup: false, setup: (_, mode) => note("setup " + mode)(), teardown: () => console.log(log.join()) });
hooked.add("hooked", async function () { await null; log.push(this.name); },
  { beforeAll: note("first"), beforeEach: note("before"), afterEach: note("after"), afterAll: note("last") });
await hooked.run();

let live = 0, most = 0;
const crowd = new Bench({ time: 0, iterations: 40, warmup: false, teardown() { if (process.env.WANT && most !== 8) throw new Error(most + " at once"); } });
Object.assign(crowd, { concurrency: "task", threshold: 8 });
crowd.add("crowd", async () => { most = Math.max(most, ++live); await new Promise(setImmediate); live--; });
await crowd.run();

await new Bench().add("reports", () => ({ overriddenDuration: 1e-9 })).run();
let ticks = 0;
await new Bench({ now: () => (ticks += 2) }).add("clock", () => {}).run();
await new Bench().add("clock", () => {}).run();`

func onSkippingClock(dir string) adapters.Runtime {
	return adapters.Runtime{Args: []string{"--require", filepath.Join(dir, "clock.cjs")}}
}

func testTinybench(t *testing.T, packages string) {
	for _, folder := range []string{"tinybench2", "tinybench4", "tinybench6"} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			dir := project(t, "tinybench", filepath.Join(packages, folder), map[string]string{
				"b.mjs": "globalThis.skipHour ??= () => {};" + tinybenchForms, "clock.cjs": skippingClock,
			})
			source := filepath.Join(dir, "b.mjs")
			if diff := cmp.Diff([]string{"hooked", "crowd", "reports", "clock", "clock #2"}, list(t, Tinybench, source)); diff != "" {
				t.Error(diff)
			}

			hooked := contender(Tinybench, source, "hooked", false)
			hooked.Runtime = onSkippingClock(dir)
			batch, printed := step(t, hooked, 2)
			wantPrinted(t, printed, "setup run,first,before,hooked,after,before,hooked,after,before,hooked,after,last")
			if batch.ElapsedNs >= hourNs {
				t.Error("a hook was timed")
			}

			crowd := contender(Tinybench, source, "crowd", false)
			crowd.Runtime.Env = map[string]string{"WANT": "8 at once"}
			fallsBack(t, crowd, "concurrently")

			if samples := fallsBack(t, contender(Tinybench, source, "clock", false), "a clock of its own"); samples.NsPerOp(0) != 2e6 {
				t.Errorf("the file's clock says 2 ms, got %v ns", samples.NsPerOp(0))
			}
			if folder == "tinybench2" {
				return // It knows no overriddenDuration.
			}
			if samples := fallsBack(t, contender(Tinybench, source, "reports", false), "its own duration"); samples.NsPerOp(0) > 0.0011 {
				t.Errorf("the task says 0.001 ns, got %v", samples.NsPerOp(0))
			}
		})
	}
}

const mitataForms = `import { bench, run } from "mitata";
globalThis.skipHour ??= () => {};
bench("computed", async function* (state) {
  let made = 0, used = 0;
  yield {
    [0]() { skipHour(); return { number: ++made }; },
    async [1]() { return state.get("word"); },
    bench(fresh, word) {
      if (fresh.used || fresh.number !== ++used || word !== "hello") throw new Error("stale arguments");
      fresh.used = true;
    },
  };
  console.log("ended with", made - used < 4096 && used > 5000);
}).args("word", ["hello"]);

let collections = 0;
globalThis.gc = () => void (collections++, skipHour());
function* counted() {
  let calls = 0, fresh = 0, seen = 0;
  yield () => {
    for (const end = performance.now() + 0.2; performance.now() < end; );
    calls++;
    if (collections > seen) fresh++;
    seen = collections;
  };
  console.log("collected before", fresh === 0 ? "none" : fresh === calls ? "all" : fresh, "of them");
}
bench("inner", counted).gc("inner");
bench("once", counted);
bench("never", counted).gc(false);

bench("manual", function* () { yield { manual: () => 7000 }; });
bench("crowd", function* () { yield { concurrency: 2, async bench() {} }; });
bench("loop", (state) => { for (const _ of state); });
await run();`

func testMitata(t *testing.T, packages string) {
	dir := project(t, "mitata", filepath.Join(packages, "mitata"), map[string]string{"b.mjs": mitataForms, "clock.cjs": skippingClock})
	source := filepath.Join(dir, "b.mjs")
	for name, test := range map[string]struct {
		ops  int64
		want string
	}{
		"computed": {3000, "ended with true"},
		"inner":    {3, "collected before all"},
		"once":     {3, "collected before 1 of them"},
		"never":    {3, "collected before none"},
	} {
		c := contender(Mitata, source, name, false)
		c.Runtime = onSkippingClock(dir)
		batch, printed := step(t, c, test.ops, test.ops)
		wantPrinted(t, printed, test.want)
		if batch.ElapsedNs >= hourNs {
			t.Errorf("%s: what comes before the clock was timed", name)
		}
	}
	if samples := fallsBack(t, contender(Mitata, source, "manual", false), "its own duration"); samples.NsPerOp(0) != 7000 {
		t.Errorf("the benchmark says 7000 ns, got %v", samples.NsPerOp(0))
	}
	fallsBack(t, contender(Mitata, source, "crowd", false), "concurrently")
	fallsBack(t, contender(Mitata, source, "loop", false), "its own loop over the state")
}
