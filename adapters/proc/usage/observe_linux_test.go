package usage

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet"
	"github.com/orchestrate/orchestrate/adapters/lang/golang"
	"github.com/orchestrate/orchestrate/adapters/lang/java"
	"github.com/orchestrate/orchestrate/adapters/lang/node"
	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
	"github.com/orchestrate/orchestrate/schema"
)

const mebibyte = 1 << 20

var pageBytes = float64(os.Getpagesize())

// loads gives the function and the one param of each Go benchmark in testdata.
var loads = map[string]struct {
	function string
	param    schema.Value
}{
	"churn":        {function: "Churn"},
	"copy":         {"Copy", schema.Value{Type: schema.TypeInt, Text: "6000"}},
	"leak":         {"Leak", schema.Value{Type: schema.TypeInt, Text: "2000"}},
	"spike":        {"Spike", schema.Value{Type: schema.TypeInt, Text: "10000"}},
	"threads":      {"Threads", schema.Value{Type: schema.TypeInt, Text: "1000"}},
	"waited":       {"Shell", schema.Value{Type: schema.TypeString, Text: "dd if=/dev/zero of=/dev/null bs=1 count=200000 status=none"}},
	"left-running": {"Background", schema.Value{Type: schema.TypeString, Text: "dd if=/dev/zero bs=32M count=1 status=none"}},
	"asleep":       {"Shell", schema.Value{Type: schema.TypeString, Text: "sleep 0.2"}},
}

// startLoad starts a benchmark in testdata. Only churn is written for every runtime. The caller closes it.
func startLoad(t testing.TB, benchmark, runtime string) adapters.Process {
	t.Helper()
	in := func(file, function string) adapters.Function {
		source, _ := filepath.Abs(filepath.Join("testdata", file))
		return adapters.Function{Source: adapters.Path(source), Function: function}
	}
	contender := map[string]adaptertest.Contender{
		"go":     {Adapter: golang.Adapter, Implementation: &golang.Implementation{Function: in("loads.go", loads[benchmark].function)}},
		"java":   {Adapter: java.Adapter, Implementation: &java.Implementation{Function: in("Churn.java", "Churn.run")}},
		"dotnet": {Adapter: dotnet.Adapter, Implementation: &dotnet.Implementation{Function: in("Churn.cs", "Churn.Run")}},
		"node":   {Adapter: node.Adapter, Implementation: &node.Implementation{Function: in("churn.mjs", "churn")}},
	}[runtime]
	if param := loads[benchmark].param; param.Type != "" {
		contender.Params = schema.Params{{Name: "n", Value: param}}
	}
	program, err := contender.Build(t)
	if err != nil {
		t.Fatal(err)
	}
	process, err := program.Launch(t.Context(), adapters.Launch{})
	if err != nil {
		t.Fatal(err)
	}
	return process
}

func readings(t testing.TB, process adapters.Process, ops int64) map[schema.Metric]float64 {
	t.Helper()
	batch, err := process.Run(t.Context(), adapters.Request{Ops: ops})
	if err != nil {
		t.Fatal(err)
	}
	return batch.Readings
}

func TestNoIOIsExactlyZeroOnEveryRuntime(t *testing.T) {
	for _, runtime := range []string{"go", "java", "dotnet", "node"} {
		t.Run(runtime, func(t *testing.T) {
			process := Observe(startLoad(t, "churn", runtime))
			defer process.Close()
			// The first batches load the harness's own code.
			for range 10 {
				readings(t, process, 200)
			}
			for i := range 100 {
				got := readings(t, process, 200)
				read, knowsRead := got[schema.ReadBytes]
				written, knowsWritten := got[schema.WriteBytes]
				if read != 0 || written != 0 || !knowsRead || !knowsWritten {
					t.Fatalf("batch %d gave %v", i, got)
				}
			}
		})
	}
}

func TestCachedReadsCountAndOurProtocolDoesNot(t *testing.T) {
	process := Observe(startLoad(t, "copy", "go"))
	defer process.Close()
	var read, written float64
	for range 10 {
		if err := process.Collect(t.Context()); err != nil {
			t.Fatal(err)
		}
		for range 3 {
			batch := readings(t, process, 5)
			read, written = read+batch[schema.ReadBytes], written+batch[schema.WriteBytes]
		}
	}
	// Beside real I/O, the odd wake-up cannot be told apart. Our protocol would add
	// over 20 bytes written to each call.
	if read, written = read/150, written/150; read < 6000 || read > 6001 || written < 2999 || written > 3001 {
		t.Errorf("150 calls read %v bytes each and wrote %v, want 6000 and 3000", read, written)
	}
}

func TestResidentMemoryFollowsALeak(t *testing.T) {
	process := Observe(startLoad(t, "leak", "go"))
	defer process.Close()
	before, after := readings(t, process, 1)[schema.RSSBytes], readings(t, process, 4)[schema.RSSBytes]
	if want := 4 * 2000 * pageBytes; math.Abs(after-before-want) > 0.05*want {
		t.Errorf("memory grew by %.0f bytes, want %.0f", after-before, want)
	}
}

func TestThePeakHoldsWhatNoSampleSaw(t *testing.T) {
	process := Observe(startLoad(t, "spike", "go"))
	observed, spike := readings(t, process, 1)[schema.RSSBytes], 10000*pageBytes
	exit := process.Close()
	if exit.PeakRSSBytes == nil || observed > spike/2 || math.Abs(*exit.PeakRSSBytes-observed-spike) > 0.1*spike {
		t.Errorf("a spike of %.0f bytes gave %.0f observed and the peak %v", spike, observed, exit.PeakRSSBytes)
	}
	if !strings.Contains(exit.Unmeasured[schema.OtherBytes], "Windows") {
		t.Errorf("the reasons are %v", exit.Unmeasured)
	}
}

func TestDescendantsThatHaveEndedCount(t *testing.T) {
	process := Observe(startLoad(t, "waited", "go"))
	defer process.Close()
	// 400,000 system calls take more than 10 ms anywhere. The parent needs under 1 ms.
	if got := readings(t, process, 1); got[schema.WriteBytes] != 200000 || got[schema.CPUNs] < 10e6 {
		t.Errorf("a child that wrote 200000 bytes gave %v", got)
	}
}

func TestLiveDescendantsCountFromTheirFirstBatch(t *testing.T) {
	process := Observe(startLoad(t, "left-running", "go"))
	defer process.Close()
	for children := 2.0; children <= 3; children++ {
		if got := readings(t, process, 1)[schema.RSSBytes] / mebibyte; got < children*32 || got > children*32+24 {
			t.Errorf("%v children of 32 MiB show as %.0f MiB", children, got)
		}
	}
}

func TestCountersCoverEveryThread(t *testing.T) {
	// Many machines have no hardware counters, so page faults stand in for instructions.
	events = kernel.Events{Type: unix.PERF_TYPE_SOFTWARE, Cycles: unix.PERF_COUNT_SW_TASK_CLOCK, Instructions: unix.PERF_COUNT_SW_PAGE_FAULTS}
	defer func() { events = kernel.Hardware }()
	process := Observe(startLoad(t, "threads", "go"))
	first, second := readings(t, process, 1), readings(t, process, 3)
	if reason := process.Close().Unmeasured[schema.Cycles]; reason == kernel.ErrCountersForbidden.Error() {
		t.Skip(reason)
	}
	for want, got := range map[float64]map[schema.Metric]float64{4000: first, 12000: second} {
		if faults := got[schema.Instructions]; faults < want || faults > 1.1*want || got[schema.Cycles] <= 0 {
			t.Errorf("%v page faults gave %v", want, got)
		}
	}
}

func TestMissingCountersAreAbsentWithAReason(t *testing.T) {
	events = kernel.Events{Type: unix.PERF_TYPE_SOFTWARE, Cycles: 9999}
	defer func() { events = kernel.Hardware }()
	process := Observe(startLoad(t, "copy", "go"))
	_, known := readings(t, process, 1)[schema.Cycles]
	if reason := process.Close().Unmeasured[schema.Cycles]; known || !strings.Contains(reason, "hardware counters") {
		t.Errorf("cycles known: %v, reason %q", known, reason)
	}
}

func TestAProgramsNameCannotShiftItsFields(t *testing.T) {
	got, err := parseStat([]byte("7 (a) Z 1 (b) S 42 7 7 0 -1 0 5 6 0 0 100 20 3 4 20 0 9 0\n"), nil)
	if want := (procStat{parent: 42, ownNs: 1.2e9, childrenNs: 7e7, childFaults: 6}); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}
