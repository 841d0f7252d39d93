package child_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/lang/custom"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet"
	"github.com/orchestrate/orchestrate/adapters/lang/golang"
	"github.com/orchestrate/orchestrate/adapters/lang/java"
	"github.com/orchestrate/orchestrate/adapters/lang/node"
	pythonadapter "github.com/orchestrate/orchestrate/adapters/lang/python"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// harness is an adapter with the benchmarks in testdata. It takes the names of
// function, setup and reset, separated by spaces, and the params.
type harness func(names string, params ...string) adaptertest.Contender

func absolute(path string) string {
	path, _ = filepath.Abs(path)
	return path
}

func plain(adapter *adapters.Adapter, source, prefix string, capital bool, wrap func(adapters.Function) any) harness {
	return func(names string, params ...string) adaptertest.Contender {
		var spelled [3]string
		for i, name := range strings.Fields(names) {
			if capital {
				name = strings.ToUpper(name[:1]) + name[1:]
			}
			spelled[i] = prefix + name
		}
		function := adapters.Function{Source: adapters.Path(absolute("testdata/" + source)), Function: spelled[0], Setup: spelled[1], Reset: spelled[2]}
		return adaptertest.Contender{Adapter: adapter, Implementation: wrap(function), Params: adaptertest.Params(params...)}
	}
}

func python(names string, params ...string) adaptertest.Contender {
	return adaptertest.Contender{
		Adapter: custom.Adapter, Params: adaptertest.Params(params...),
		Runtime:        adapters.Runtime{Path: "python3", Args: []string{"-u", absolute("../../../examples/custom/harness.py"), absolute("testdata/cases.py")}},
		Implementation: &custom.Implementation{Args: strings.Fields(names)},
	}
}

func TestConformance(t *testing.T) {
	csharp := func(f adapters.Function) any { return &dotnet.Implementation{Function: f} }
	js := func(f adapters.Function) any { return &node.Implementation{Function: f} }
	py := func(f adapters.Function) any { return &pythonadapter.Implementation{Function: f} }
	for name, of := range map[string]harness{
		"go":     plain(golang.Adapter, "cases.go", "", true, func(f adapters.Function) any { return &golang.Implementation{Function: f} }),
		"java":   plain(java.Adapter, "Cases.java", "Cases.", false, func(f adapters.Function) any { return &java.Implementation{Function: f} }),
		"dotnet": plain(dotnet.Adapter, "Cases.cs", "Cases.", true, csharp),
		"mono":   plain(dotnet.Mono, "Cases.cs", "Cases.", true, csharp),
		"node":   plain(node.Adapter, "cases.mjs", "", false, js),
		"deno":   plain(node.Deno, "cases.mjs", "", false, js),
		"bun":    plain(node.Bun, "cases.mjs", "", false, js),
		"python": plain(pythonadapter.Adapter, "cases.py", "", false, py),
		"pypy":   plain(pythonadapter.PyPy, "cases.py", "", false, py),
		"custom": python,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			of.carriesValues(t)
			of.resetsBeforeEveryCall(t)
			of.survivesPrintingAndExits(t)
			of.countsRightOrNotAtAll(t)
			of.keepsPureWork(t)
			of.showsItsState(t)
			_, err := of("fragile").Returns(t, "").Run(t.Context(), adapters.Request{Ops: 1})
			adaptertest.WantError(t, err, "second call")
			if name == "go" {
				of("broken").Returns(t, "string:\uFFFDxff")
			} else {
				of("broken").Returns(t, "string:\uFFFDud800")
				run(t, of("later").Returns(t, "int:7"), 3)
			}
		})
	}
}

func run(t *testing.T, process adapters.Process, ops int64) adapters.Batch {
	t.Helper()
	batch, err := process.Run(t.Context(), adapters.Request{Ops: ops})
	if err != nil {
		t.Fatal(err)
	}
	return batch
}

func (of harness) carriesValues(t *testing.T) {
	for _, text := range []string{"", " a \"b\" \\ \t\r\n\x00 é測😀\u2028 int:1"} {
		of("echo", "int:-12", "float:0.1", "bool:true", "string:"+text).Returns(t, "string:"+text)
	}
	of("big").Returns(t, "int:-9007199254740993")
	value := of("multiply", "float:0.1", "float:3").Start(t).Info().Value
	if got, _ := strconv.ParseFloat(value.Text, 64); value.Type != schema.TypeFloat || got != 0.30000000000000004 {
		t.Errorf("0.1 × 3 gave %v", value)
	}
	of("multiply", "float:1e+308", "float:-10").Returns(t, "float:-Infinity")
}

// step counts its calls, and throws unless clean came before.
func (of harness) resetsBeforeEveryCall(t *testing.T) {
	process := of("step prepare clean", "int:40").Returns(t, "int:41")
	run(t, process, 5)
	run(t, process, 500)
	if value, err := process.CallAgain(t.Context()); err != nil || value.Text != "547" {
		t.Errorf("call 507 gave %v, %v", value, err)
	}
	if process.Info().Probe != nil {
		t.Error("state that is reset counts as kept")
	}
	_, emptyErr := process.RunEmpty(t.Context(), 5)
	_, latencyErr := process.TimeCalls(t.Context(), 5)
	for _, err := range []error{emptyErr, latencyErr, process.Collect(t.Context())} {
		if err != nil && !errors.Is(err, errors.ErrUnsupported) {
			t.Error(err)
		}
	}
}

// bump adds one to the count that prepare stores.
func (of harness) showsItsState(t *testing.T) {
	probe, err := of("bump prepare", "int:40").Returns(t, "int:41").Info().Probe(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer probe.Close()
	wantCount := func(count float64, stepErr error) {
		t.Helper()
		if sketch, err := probe.Sketch(t.Context()); stepErr != nil || err != nil || !slices.Contains(sketch, count) {
			t.Errorf("the sketch %v lacks %v: %v, %v", sketch, count, stepErr, err)
		}
	}
	wantCount(40, nil)
	_, err = probe.TimeCall(t.Context())
	wantCount(41, err)
	wantCount(40, probe.Renew(t.Context()))
}

func (of harness) survivesPrintingAndExits(t *testing.T) {
	process := of("noisy").Returns(t, "bool:true")
	run(t, process, 2)
	select {
	case <-child.EndRequests(process):
	case <-time.After(time.Minute):
		t.Error("the child stayed after its requests ended")
	}
	if output := process.Close().Output; strings.Count(output, `{"error":"printed"}`) != 3 {
		t.Errorf("three calls printed %q", output)
	}
}

func (of harness) countsRightOrNotAtAll(t *testing.T) {
	const size, ops = 8000, 50_000
	process := of("allocate", "int:8000").Start(t)
	batch := run(t, process, ops)
	if bytes, known := batch.Readings[schema.AllocBytes]; known && (bytes < 0.95*size*ops || bytes > 1.1*size*ops) {
		t.Errorf("%v bytes per call, want about %d", bytes/ops, size)
	}
	for _, metric := range []schema.Metric{schema.GCCount, schema.GCPauseNs, schema.CPUNs} {
		// Some collectors have room for all of it, so give them more.
		for tries := 0; batch.Readings[metric] == 0; tries++ {
			if _, known := batch.Readings[metric]; !known {
				break
			} else if tries == 20 {
				t.Fatalf("%s stayed 0 through gigabytes of garbage", metric)
			}
			batch = run(t, process, ops)
		}
	}
}

// No CPU does seven dependent divisions in 1.5 ns, but a loop that was folded,
// hoisted or removed would. Load only raises the time, so this bound is safe.
func (of harness) keepsPureWork(t *testing.T) {
	const ops = 100_000
	process := of("divide", "float:1.5").Start(t)
	for spentNs := 0.0; spentNs < 6e8; {
		batch := run(t, process, ops)
		if spentNs += batch.ElapsedNs; batch.ElapsedNs < 1.5*ops {
			t.Fatalf("a call took %v ns", batch.ElapsedNs/ops)
		}
	}
}
