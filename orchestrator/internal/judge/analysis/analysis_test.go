package analysis

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

// result has one process per list of times, with one operation in each sample.
func result(benchmark, runtime string, processes ...[]float64) schema.Result {
	r := schema.Result{Benchmark: benchmark, Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired}
	for set, times := range processes {
		r.Processes = append(r.Processes, schema.Process{Set: set, Samples: schema.Samples{ElapsedNs: times}})
	}
	return r
}

// levels has one single-sample process per time.
func levels(benchmark, runtime string, times ...float64) schema.Result {
	return result(benchmark, runtime, slices.Collect(slices.Chunk(times, 1))...)
}

func analyzed(t *testing.T, results ...schema.Result) *schema.Report {
	t.Helper()
	report := &schema.Report{
		Baseline: "base", Results: results, Machines: []schema.Machine{{Cores: 4}},
		Settings: schema.Settings{Outliers: schema.OutliersIQR, MarginPct: 2},
	}
	for _, result := range results {
		if !slices.ContainsFunc(report.Runtimes, func(r schema.Runtime) bool { return r.Name == result.Runtime }) {
			report.Runtimes = append(report.Runtimes, schema.Runtime{Name: result.Runtime})
		}
	}
	Analyze(report)
	if _, err := json.Marshal(report); err != nil {
		t.Fatalf("the report cannot be saved: %v", err)
	}
	return report
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*math.Abs(want)) {
		t.Errorf("%s = %.12g, want %.12g", what, got, want)
	}
}

func TestHeadlineIsTotalTimeOverTotalOpsAveragedOverProcesses(t *testing.T) {
	r := result("b", "base", []float64{100, 900}, []float64{400, 400, 9999})
	r.Processes[0].Samples.Ops = []float64{10, 40}
	r.Processes[1].Samples.Ops, r.Processes[1].Samples.Dropped = []float64{10, 10, 10}, []int{2}
	summary := analyzed(t, r).Results[0].Summary
	near(t, "time", summary.TimeNs, (20+40)/2)
	if summary.Samples != 5 || summary.Dropped != 1 || summary.Basis != schema.BetweenProcesses || summary.P95Ns != 999.9 {
		t.Errorf("got %+v", summary)
	}
}

func TestTheFilterSparesCollectionsAndNeverTouchesTheHeadline(t *testing.T) {
	r := result("b", "base", []float64{10, 11, 10, 11, 10, 11, 10, 11, 100, 200})
	r.Processes[0].Samples.Readings = map[schema.Metric][]float64{schema.GCCount: {0, 0, 0, 0, 0, 0, 0, 0, 1, 0}}
	summary := analyzed(t, r).Results[0].Summary
	near(t, "time", summary.TimeNs, 38.4)
	near(t, "mean", summary.MeanNs, 184.0/9)
	if summary.OutliersRemoved != 1 || summary.MaxNs != 100 || summary.Basis != schema.OverSamples {
		t.Errorf("got %+v", summary)
	}
}

func TestResourcesAreAbsentUnlessKnown(t *testing.T) {
	r := result("b", "base", []float64{100, 100, 100, 100}, []float64{400})
	r.Processes[0].Samples.Readings = map[schema.Metric][]float64{
		schema.CPUNs: {200, 200, 200, 200}, schema.RSSBytes: {50, 20, 45, 30}, schema.AllocBytes: {1, 1, 1, 1},
	}
	r.Processes[1].Samples.Readings = map[schema.Metric][]float64{schema.CPUNs: {800}, schema.RSSBytes: {60}}
	got := analyzed(t, r).Results[0].Summary.Resources
	near(t, "CPU%", *got.CPUPct, 50)
	near(t, "resident", *got.RSSBytes, 60)
	near(t, "growth", *got.RSSGrowthBytes, 25)
	if got.AllocBytes != nil || got.GCCount != nil || got.IPC != nil || got.PeakRSSBytes != nil {
		t.Errorf("got %+v", got)
	}
}

func TestVerdicts(t *testing.T) {
	base := []float64{100, 130, 90, 120, 105}
	scaled := func(factors ...float64) []float64 {
		for i := range factors {
			factors[i] *= base[i]
		}
		return factors
	}
	for _, c := range []struct {
		name   string
		times  []float64
		design schema.Design
		want   schema.Verdict
		advice string
	}{
		{"5% more in every set", scaled(1.05, 1.06, 1.04, 1.05, 1.05), schema.DesignPaired, schema.VerdictSlower, ""},
		{"the same, unpaired", scaled(1.05, 1.06, 1.04, 1.05, 1.05), schema.DesignImported, schema.VerdictUnclear, "--processes"},
		{"half", scaled(0.5, 0.51, 0.5, 0.49, 0.5), schema.DesignPaired, schema.VerdictFaster, ""},
		{"clear but within the margin", scaled(1.01, 1.011, 1.009, 1.01, 1.01), schema.DesignPaired, schema.VerdictSame, ""},
		{"identical", scaled(1, 1, 1, 1, 1), schema.DesignPaired, schema.VerdictSame, ""},
		{"hopelessly noisy", scaled(1.5, 0.6, 1.4, 0.7, 1), schema.DesignPaired, schema.VerdictUnclear, "quieter"},
		{"one process", []float64{900}, schema.DesignPaired, schema.VerdictUnclear, "one process"},
	} {
		other := levels("b", "other", c.times...)
		other.Design = c.design
		got := analyzed(t, levels("b", "base", base...), other).Results[1].Comparison
		if got.Verdict != c.want || !strings.Contains(got.Advice, c.advice) || got.Design != c.design {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

func TestVerdictsAreCorrectedForTheNumberOfComparisons(t *testing.T) {
	// Alone, this difference has a p-value near 0.03.
	results := []schema.Result{levels("b", "base", 100, 100, 100, 100, 100), levels("b", "other", 101, 110, 103, 108, 106)}
	if got := analyzed(t, results...).Results[1].Comparison.Verdict; got != schema.VerdictSlower {
		t.Fatalf("alone: %s", got)
	}
	for _, name := range []string{"x", "y", "z"} {
		results = append(results, levels("b", name, 90, 110, 95, 105, 101))
	}
	if got := analyzed(t, results...).Results[1].Comparison.Verdict; got != schema.VerdictUnclear {
		t.Errorf("among four: %s", got)
	}
}

func TestBaselines(t *testing.T) {
	wrong, skipped := levels("wrong", "base", 1, 1), levels("skipped", "base")
	wrong.Status, skipped.Status = schema.StatusWrongResult, schema.StatusSkipped
	report := analyzed(t,
		wrong, levels("wrong", "other", 2, 2),
		skipped, levels("skipped", "first", 2, 2), levels("skipped", "other", 200, 200),
		levels("a", "base", 1, 1), levels("a", "other", 2, 2),
		levels("b", "base", 1, 1), levels("b", "other", 8, 8),
		levels("zero", "base", 0, 0), levels("zero", "other", 8, 8))
	if report.Results[0].Summary != nil || report.Results[1].Comparison != nil || report.Results[10].Comparison != nil {
		t.Error("a wrong result or a time of zero served as a baseline")
	}
	if got := report.Results[4].Comparison; got.Baseline != "first" || got.Ratio != 100 {
		t.Errorf("without the baseline: %+v", got)
	}
	if len(report.GeoMeans) != 1 || report.GeoMeans[0].Benchmarks != 2 {
		t.Fatalf("got %+v", report.GeoMeans)
	}
	near(t, "geometric mean", report.GeoMeans[0].Ratio, 4)
}

func TestAContenderThatSatOutIsComparedOverTheSetsItShared(t *testing.T) {
	// The machine is three times as slow in the last two sets.
	c := analyzed(t, levels("b", "base", 100, 200, 150, 450, 450), levels("b", "other", 202, 398, 300)).Results[1].Comparison
	if near(t, "ratio", c.Ratio, 2); c.Verdict != schema.VerdictSlower || c.Interval.High > 2.1 {
		t.Errorf("got %s, up to %v", c.Verdict, c.Interval.High)
	}
}

func TestVerdictsAreWithheld(t *testing.T) {
	for _, c := range []struct{ base, other, want string }{
		{"", "cold", "unsettled"}, {"cold", "", "unsettled"},
		{"", "state-consumed", "state-consumed"}, {"result-changed", "", "result-changed"},
		{"result-changed", "result-changed", ""}, {"wall-clock", "wall-clock", "wall-clock"}, {"", "native-loop", ""},
	} {
		results := []schema.Result{levels("b", "base", 100, 101, 99), levels("b", "other", 200, 201, 199)}
		for i, code := range []string{c.base, c.other} {
			results[i].Notes, results[i].Processes[1].Warmup = []schema.Warning{{Code: code}}, &schema.Warmup{Cold: code == "cold"}
		}
		report := analyzed(t, results...)
		got, decided := report.Results[1].Comparison, c.want == ""
		if got.Withheld != c.want || (got.Verdict == schema.VerdictSlower) != decided || (len(report.GeoMeans) > 0) != decided {
			t.Errorf("%+v: got %+v and %d means", c, got, len(report.GeoMeans))
		}
	}
}
