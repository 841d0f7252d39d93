// Package profiletest takes and reads profiles for the tests of adapters. It is not an API.
package profiletest

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/schema"
)

// Build returns the program of a contender that is called from these threads.
func Build(t testing.TB, c adaptertest.Contender, threads adapters.Threads) adapters.Program {
	t.Helper()
	toolchain, err := c.Adapter.Find(t.Context(), c.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	program, err := c.Adapter.Build(t.Context(), adapters.Job{
		Runtime: c.Runtime, Toolchain: toolchain, Implementation: c.Implementation,
		Params: c.Params, Threads: threads, Dir: t.TempDir(), Timeout: time.Minute,
	})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// Profiled is a process with its profiler.
type Profiled struct {
	adapters.Process
	adapters.Profiler
}

// Start launches a profiled process that ends with the test.
func Start(t testing.TB, program adapters.Program) Profiled {
	t.Helper()
	process, err := program.Launch(t.Context(), adapters.Launch{Profiled: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { process.Close() })
	return Profiled{process, process.Info().Profiler}
}

// Take profiles batches for a while, and returns the weight of each timed stack,
// written as "own shop/Cart.total > library java.util/Arrays.sort".
func (p Profiled) Take(t testing.TB, kind adapters.ProfileKind, ops int64, span time.Duration) map[string]float64 {
	t.Helper()
	if err := p.Begin(t.Context(), kind); err != nil {
		t.Fatal(err)
	}
	for start := time.Now(); time.Since(start) < span; {
		if _, err := p.Run(t.Context(), adapters.Request{Ops: ops}); err != nil {
			t.Fatal(err)
		}
	}
	capture, err := p.End(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if kind == adapters.ProfileCPU && capture.CompileNs == nil && !capture.SeesCollector {
		t.Error("the compiler's time is missing")
	}
	weights := map[string]float64{}
	for _, stack := range capture.Stacks {
		if text, timed := timedPart(stack.Frames); timed {
			weights[text] += stack.Weight
		}
	}
	return weights
}

// timedPart follows the rule of adapters.OriginHarness.
func timedPart(frames []schema.Function) (text string, timed bool) {
	var names []string
	timed = true
	for _, frame := range frames {
		switch frame.Origin {
		case adapters.OriginLoop:
			names, timed, frame.Origin = nil, true, schema.OriginOwn
		case adapters.OriginHarness:
			timed = false
		}
		if frame.Name != "" {
			names = append(names, string(frame.Origin)+" "+frame.Where+"/"+frame.Name)
		}
	}
	return strings.Join(names, " > "), timed
}

// Shows checks that some stack matches each wanted pattern, and none the absent one. It
// profiles again while one is missing, since a busy machine gives few samples.
func (p Profiled) Shows(t testing.TB, kind adapters.ProfileKind, ops int64, absent string, wanted ...string) {
	t.Helper()
	seen := map[string]float64{}
	for attempt := 0; len(wanted) > 0; attempt++ {
		if attempt == 20 {
			t.Fatalf("no %s stack matches %q:\n%s", kind, wanted, strings.Join(slices.Sorted(maps.Keys(seen)), "\n"))
		}
		maps.Copy(seen, p.Take(t, kind, ops, 250*time.Millisecond))
		for stack, weight := range seen {
			wanted = slices.DeleteFunc(slices.Clone(wanted), func(want string) bool { return weight > 0 && regexp.MustCompile(want).MatchString(stack) })
			if regexp.MustCompile(absent).MatchString(stack) {
				t.Fatalf("a %s stack matches %q: %s", kind, absent, stack)
			}
		}
	}
}
