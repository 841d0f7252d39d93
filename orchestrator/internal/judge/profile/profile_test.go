package profile

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	pprof "github.com/google/pprof/profile"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

func own(name string) schema.Function { return schema.Function{Name: name, Origin: schema.OriginOwn} }

// scripted is a contender whose first function calls all the others. Its readings are per operation.
type scripted struct {
	timeNs    float64
	readings  map[schema.Metric]float64
	functions []schema.Function
	weights   [][]float64
	process   schema.ProfiledProcess
	// allocated weighs the same calls by bytes, and slowing is how much slower the machine gets with each set.
	allocated [][]float64
	slowing   float64
}

func (s scripted) result(runtime string) schema.Result {
	profile := &schema.Profile{Functions: s.functions, CPU: schema.CallTree{Weights: s.weights}, Processes: slices.Repeat([]schema.ProfiledProcess{s.process}, len(s.weights))}
	for i, function := range s.functions {
		parent := min(0, i-1)
		if function.Background {
			parent = -1
		}
		profile.CPU.Parent, profile.CPU.Function = append(profile.CPU.Parent, parent), append(profile.CPU.Function, i)
	}
	if s.allocated != nil {
		profile.Allocations = &schema.CallTree{Parent: profile.CPU.Parent, Function: profile.CPU.Function, Weights: s.allocated}
	}
	result := schema.Result{Benchmark: "b", Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired, Profile: profile}
	for set := range 4 {
		elapsedNs := 10 * s.timeNs * (1 + s.slowing*float64(set))
		samples := schema.Samples{ElapsedNs: []float64{elapsedNs, elapsedNs}, Ops: []float64{10, 10}, Readings: map[schema.Metric][]float64{}}
		for metric, value := range s.readings {
			samples.Readings[metric] = []float64{10 * value, 10 * value}
		}
		result.Processes = append(result.Processes, schema.Process{Set: set, Samples: samples})
	}
	return result
}

func explain(sides ...scripted) []*Contender {
	report := &schema.Report{Baseline: "a", Machines: []schema.Machine{{Cores: 2}}}
	for i, s := range sides {
		name := string(rune('a' + i))
		report.Runtimes, report.Results = append(report.Runtimes, schema.Runtime{Name: name, Adapter: "go"}), append(report.Results, s.result(name))
	}
	analysis.Analyze(report)
	return Explain(report)[0].Contenders
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-6 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestWhatAProfilerCannotSeeComesFromTheMeasuredSamples(t *testing.T) {
	// Of 1000 ns, 200 are a pause and 300 a sleep. The 500 that remain are sampled 3 to 1 to 1.
	c := explain(scripted{
		timeNs: 1000, readings: map[schema.Metric]float64{schema.GCPauseNs: 200, schema.CPUNs: 700},
		functions: []schema.Function{own("main"), own("parse"), {Name: "copy", Origin: schema.OriginLibrary}},
		weights:   [][]float64{{100, 300, 100}}, process: schema.ProfiledProcess{KernelShare: new(0.1)},
	})[0]
	for i, want := range []Cost{{Function: waiting, Self: 300}, {Function: own("parse"), Self: 300}, {Function: collector, Self: 200}, {Function: own("main"), Self: 100}} {
		if got := c.Time.Costs()[i]; got.Function != want.Function || math.Abs(got.Self-want.Self) > 1e-6 {
			t.Errorf("function %d is %+v, want %+v", i, got, want)
		}
	}
	near(t, "main's total", c.Time.Costs()[3].Total, 500)
	near(t, "own", c.Parts.Own, 400)
	near(t, "waiting", *c.Parts.Waiting, 300)
	near(t, "kernel", *c.Parts.Kernel, 70)
	// The kernel's 70 come out of the collector's 200 and the libraries' 100, two to one.
	near(t, "collector", c.Parts.Collector, 200-70*2.0/3)
	near(t, "libraries", c.Parts.Library, 100-70*1.0/3)
	if c.Parts.Compiler != nil || c.Time.Costs()[4].Caller.Name != "main" {
		t.Errorf("the compiler is %v and copy's caller %v", c.Parts.Compiler, c.Time.Costs()[4].Caller)
	}
}

func TestWaitingThatWasSampledCountsOnce(t *testing.T) {
	c := explain(scripted{
		timeNs: 1000, readings: map[schema.Metric]float64{schema.CPUNs: 100},
		functions: []schema.Function{own("main"), {Name: "read", Origin: schema.OriginLibrary}},
		weights:   [][]float64{{100, 900}}, process: schema.ProfiledProcess{NativeSamples: 900},
	})[0]
	near(t, "read", c.Time.Costs()[0].Self, 900)
	near(t, "own", c.Parts.Own, 100)
	near(t, "waiting", *c.Parts.Waiting, 900)
}

func TestABusyMachineAndAStrayCompilationAreChargedToNoFunction(t *testing.T) {
	s := scripted{
		timeNs: 1000, readings: map[schema.Metric]float64{schema.CPUNs: 300, schema.StarvedNs: 600, schema.Compiled: 5},
		functions: []schema.Function{own("main")}, weights: [][]float64{{100}}, process: schema.ProfiledProcess{CompileNs: new(1e9), Compiled: 1},
	}
	result := s.result("a")
	result.Processes[0].Samples.Readings[schema.Compiled][1]++
	result.Summary = &schema.Summary{TimeNs: 1000}
	parts := contenderOf(&result, 1).Parts
	near(t, "own", parts.Own, 300)
	near(t, "waiting", *parts.Waiting, 700)
	near(t, "compiler", *parts.Compiler, 0)
}

func TestACollectorOnAnotherCoreIsNoPartOfTheTime(t *testing.T) {
	background := collector
	background.Background = true
	for cpuNs, wantNs := range map[float64]float64{1500: 0, 1000: 1000.0 / 3} {
		c := explain(scripted{
			timeNs: 1000, readings: map[schema.Metric]float64{schema.CPUNs: cpuNs},
			functions: []schema.Function{own("main"), background}, weights: [][]float64{{200, 100}},
		})[0]
		near(t, "collector", c.Parts.Collector, wantNs)
		near(t, "other cores", *c.Parts.Beside, cpuNs-1000)
	}
}

// drawn has ten functions of 100 ns, one of which is slower, in four processes. In each,
// every function's time is off by the jitter.
func drawn(random *rand.Rand, samples int, extraNs, jitter float64) scripted {
	s := scripted{timeNs: 1000 + extraNs}
	for _, name := range "0123456789" {
		s.functions = append(s.functions, own(string(name)))
	}
	for range 4 {
		ends, weights := make([]float64, 10), make([]float64, 10)
		for i, total := 0, 0.0; i < 10; i++ {
			if total += 100 * (1 + jitter*random.NormFloat64()); i == 3 {
				total += extraNs
			}
			ends[i] = total
		}
		for range samples / 4 {
			i, _ := slices.BinarySearch(ends, random.Float64()*ends[9])
			weights[i]++
		}
		s.weights = append(s.weights, weights)
	}
	return s
}

func TestDiffsFindAPlantedFunctionAndSeldomBlameAnother(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, test := range []struct {
		name            string
		extraNs, jitter float64
		least, most     int
	}{
		{"planted", 20, 0, 90, 100}, {"identical", 0, 0, 0, 8}, {"identical, but processes differ", 0, 0.05, 0, 10},
	} {
		named := 0
		for range 100 {
			changes := explain(drawn(random, 16000, 0, test.jitter), drawn(random, 16000, test.extraNs, test.jitter))[1].Diff.Changes
			if len(changes) > 0 && (test.extraNs == 0 || changes[0].Name == "3") {
				named++
			}
		}
		if named < test.least || named > test.most {
			t.Errorf("%s: a function was named in %d of 100, want %d to %d", test.name, named, test.least, test.most)
		}
	}
}

func TestLongerPausesAreBlamedOnTheCollectorAlone(t *testing.T) {
	side := func(pauseNs float64) scripted {
		return scripted{
			timeNs: 900 + pauseNs, readings: map[schema.Metric]float64{schema.GCPauseNs: pauseNs, schema.AllocBytes: 50 + pauseNs},
			allocated: [][]float64{{50, pauseNs}, {50, pauseNs}},
			functions: []schema.Function{own("main"), own("parse")}, weights: [][]float64{{1000, 3000}, {1010, 2990}},
		}
	}
	diff := explain(side(100), side(400))[1].Diff
	if len(diff.Changes) != 1 || diff.Changes[0].Function != collector {
		t.Fatalf("changes are %+v", diff.Changes)
	}
	near(t, "the change", diff.Changes[0].Ns(), 300)
	near(t, "the whole", diff.TotalNs, 300)
	if near(t, "the site's bytes", diff.SiteBytes, 300); diff.Site == nil || diff.Site.Name != "parse" {
		t.Errorf("the site is %v", diff.Site)
	}
}

func TestAChangeInTheMachinesSpeedHidesNoChange(t *testing.T) {
	side := func(timeNs, samples float64) scripted {
		return scripted{timeNs: timeNs, slowing: 3, functions: []schema.Function{own("main"), own("parse")}, weights: [][]float64{{1000, samples}, {1001, samples}}}
	}
	if changes := explain(side(200, 1000), side(400, 3000))[1].Diff.Changes; len(changes) != 1 || changes[0].Name != "parse" {
		t.Errorf("changes are %+v", changes)
	}
}

func TestPprofHoldsTheTimeOfAMillionOperations(t *testing.T) {
	c := explain(scripted{timeNs: 8, functions: []schema.Function{own("main"), own("parse")}, weights: [][]float64{{1, 3}}})[0]
	var written bytes.Buffer
	if err := c.Time.WritePprof(&written, "cpu", "nanoseconds"); err != nil {
		t.Fatal(err)
	}
	read, err := pprof.Parse(&written)
	if err != nil {
		t.Fatal(err)
	}
	last := read.Sample[len(read.Sample)-1]
	if last.Value[0] != 6e6 || last.Location[0].Line[0].Function.Name != "parse" || last.Location[1].Line[0].Function.Name != "main" {
		t.Errorf("got\n%s", read)
	}
}

func TestWaitingForACPUIsNeverTheCauseOfASlowdown(t *testing.T) {
	// Parse goes from 100 to 300 ns. Each side waits for a CPU three times as long as it runs.
	busy := func(parseNs float64) scripted {
		cpuNs := parseNs + 100
		return scripted{
			timeNs: 4 * cpuNs, readings: map[schema.Metric]float64{schema.CPUNs: cpuNs, schema.StarvedNs: 3 * cpuNs},
			functions: []schema.Function{own("main"), own("parse")}, weights: slices.Repeat([][]float64{{4e5 / cpuNs, 4e3 * parseNs / cpuNs}}, 3),
		}
	}
	old, current := busy(100), busy(300)
	// A line that has moved makes no other function.
	current.functions[1].File, current.functions[1].Line = "parse.go", 14
	old.functions[1].File, old.functions[1].Line = "parse.go", 12
	c := explain(old, current)[1]
	if len(c.Diff.Changes) != 1 || c.Diff.Cause().Name != "parse" || c.Place(c.Diff.Cause().Function) != "parse.go:14" {
		t.Fatalf("the changes are %+v", c.Diff.Changes)
	}
	near(t, "parse's change", c.Diff.Cause().Ns(), 200)
	near(t, "the whole change", c.Diff.TotalNs, 200)
	near(t, "the machine's part", c.Diff.StarvedNs, 600)
	near(t, "the time", c.Time.Total, 1600)
}
