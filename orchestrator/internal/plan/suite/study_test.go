package suite_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// probeCalls is enough to fill every container of the study many times.
const probeCalls = 20_006

// lastResults holds what call number probeCalls returns, where that is not
// simply the number of calls.
var lastResults = map[string]int{
	"empty-loop":      0,
	"local-increment": 1,
	"mixed-call":      2 * (probeCalls + 2) / 4, // the second of four receivers, which counts in twos
	"string-assign":   len("land"),
	"string-concat":   len("landmark"),
	"builder-append":  4 * probeCalls % 1000,
	"int-to-string":   probeCalls % 10,
	"xorshift":        910067171, // computed in Python
	"new-object":      1000 + probeCalls,
	"new-array":       1000 + probeCalls,
	"box-int":         1000 + probeCalls,
	"array-read":      3 * (probeCalls % 1024),
	"list-read":       3 * (probeCalls % 1024),
	"list-add":        probeCalls % 1024,
	"dictionary-read": 3 * (probeCalls % 1024),
	"dictionary-add":  probeCalls % 1024,
	"throw-catch":     -probeCalls,
}

// payloadBytes is the least that a call must allocate, headers aside.
var payloadBytes = map[string]float64{
	"new-object": 8, "new-array": 64, "box-int": 4, "string-concat": 8, "int-to-string": 7,
}

// forEachStudyRuntime runs test on the part of the study that each runtime has.
func forEachStudyRuntime(t *testing.T, test func(t *testing.T, plan *suite.Plan)) {
	t.Helper()
	for name, benchmarks := range map[string]int{"dotnet": 31, "dotnet8": 31, "mono": 31, "java": 30, "node": 25, "go": 29} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			plan := load(t, "builtin:study", suite.Options{Runtimes: []string{name}})
			if len(plan.Cases) != benchmarks {
				t.Fatalf("%d benchmarks, want %d", len(plan.Cases), benchmarks)
			}
			test(t, plan)
		})
	}
}

func startOn(t *testing.T, runtime *suite.Runtime, implementation any) adapters.Process {
	t.Helper()
	return adaptertest.Contender{Adapter: runtime.Via, Runtime: runtime.Runtime, Implementation: implementation}.Start(t)
}

func TestEveryCallOfTheStudyLeavesItsEffect(t *testing.T) {
	forEachStudyRuntime(t, func(t *testing.T, plan *suite.Plan) {
		results := strings.Fields(startOn(t, plan.Runtimes[0], newProbe(t, plan)).Info().Value.Text)
		if len(results) != 2*len(plan.Cases) {
			t.Fatalf("the probe returned %q", results)
		}
		for i, c := range plan.Cases {
			if first := results[2*i]; first != c.Expect.Text {
				t.Errorf("%s: the first call returned %s, want %s", c.Benchmark, first, c.Expect.Text)
			}
			want, listed := lastResults[c.Benchmark]
			if !listed {
				want = probeCalls
			}
			if last := results[2*i+1]; last != strconv.Itoa(want) {
				t.Errorf("%s: call %d returned %s, want %d", c.Benchmark, probeCalls, last, want)
			}
		}
	})
}

// Escape analysis would remove these objects if the state did not keep them.
func TestTheStudyStillAllocatesOnceOptimised(t *testing.T) {
	forEachStudyRuntime(t, func(t *testing.T, plan *suite.Plan) {
		for _, c := range plan.Cases {
			payload, allocates := payloadBytes[c.Benchmark]
			if !allocates {
				continue
			}
			t.Run(c.Benchmark, func(t *testing.T) {
				process := startOn(t, plan.Runtimes[0], c.Contenders[0].Implementation)
				if plan.Runtimes[0].Name == "mono" {
					wantCollections(t, process)
					return
				}
				// Some runtimes count in blocks, which need not end with the batch.
				if got := warmBytesPerCall(t, process); got < 0.9*payload {
					t.Errorf("a call allocates %.1f bytes, want %v or more", got, payload)
				}
			})
		}
	})
}

// warmBytesPerCall lets the compiler reach its last tier, which on .NET takes
// two rests of 100 ms, and returns the next count that the runtime gives.
func warmBytesPerCall(t *testing.T, process adapters.Process) float64 {
	t.Helper()
	const calls, warmup = 2000, 500 * time.Millisecond
	for start := time.Now(); time.Since(start) < 20*time.Second; {
		warm := time.Since(start) > warmup
		batch, err := process.Run(t.Context(), adapters.Request{Ops: calls})
		if err != nil {
			t.Fatal(err)
		}
		if bytes, counted := batch.Readings[schema.AllocBytes]; counted && warm {
			return bytes / calls
		}
	}
	t.Fatal("the runtime counts no allocation")
	return 0
}

// wantCollections stands in where bytes are not counted: a million objects do
// not fit Mono's nursery of 4 MB. Mono has one tier, and needs no warm-up.
func wantCollections(t *testing.T, process adapters.Process) {
	t.Helper()
	batch, err := process.Run(t.Context(), adapters.Request{Ops: 1_000_000})
	if err != nil {
		t.Fatal(err)
	}
	if collections := batch.Readings[schema.GCCount]; collections < 2 {
		t.Errorf("a million calls caused %v collections, want 2 or more", collections)
	}
}
