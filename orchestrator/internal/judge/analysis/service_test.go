package analysis

import (
	"math"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

// server has four processes. Each answers 1,000 requests a second at full load with 0.9 ms
// of CPU for each, and 500 requests at a rate of 250 within 2 ms.
func server(name string, change func(set int, p *schema.Process)) schema.Result {
	result := schema.Result{Benchmark: "http", Runtime: name, Status: schema.StatusOK, Design: schema.DesignPaired}
	for set := range 4 {
		p := schema.Process{
			Set: set,
			Samples: schema.Samples{ElapsedNs: []float64{9e7}, Ops: []float64{100}, Readings: map[schema.Metric][]float64{
				schema.CPUNs: {9e7}, schema.WallNs: {1e8}, schema.GeneratorCPUNs: {1e7}, schema.FailedRequests: {0}, schema.StarvedNs: {0},
			}},
			Served: &schema.Served{Rate: 250, Connections: 8, CPUs: 1, GeneratorCPUs: 1, Latency: schema.Histogram{Ns: []float64{1e6, 2e6}, Counts: []float64{400, 100}}},
		}
		change(set, &p)
		result.Processes = append(result.Processes, p)
	}
	return result
}

func besidePlainServer(change func(set int, p *schema.Process)) *schema.Result {
	report := &schema.Report{
		Baseline: "plain", Settings: schema.Settings{MarginPct: 2}, Machines: []schema.Machine{{Cores: 2}},
		Runtimes: []schema.Runtime{{Name: "plain"}, {Name: "changed"}},
		Results:  []schema.Result{server("plain", func(int, *schema.Process) {}), server("changed", change)},
	}
	Analyze(report)
	return &report.Results[1]
}

func TestAServicesFigures(t *testing.T) {
	result := besidePlainServer(func(_ int, p *schema.Process) { p.Samples.Readings[schema.WallNs][0] = 1.25e8 })
	for measure, want := range map[schema.Measure]float64{schema.MeasureP50: 1e6, schema.MeasureP99: 2e6, schema.MeasureCapacity: 800, schema.MeasureCPU: 9e5} {
		if got := result.Figure(measure).Value; got != want {
			t.Errorf("%s is %v, want %v", measure, got, want)
		}
	}
	if result.Figure(schema.MeasureP999) != nil || result.Summary.Latency.P999Ns != nil {
		t.Error("2,000 requests have a p99.9")
	}
	if capacity := result.ComparisonBy(schema.MeasureCapacity); capacity.Verdict != schema.VerdictSlower || result.Comparison.Verdict != schema.VerdictSame {
		t.Errorf("capacity is %s and time %s", capacity.Verdict, result.Comparison.Verdict)
	}
	if got := *result.Summary.CPUPct; got != 36 {
		t.Errorf("cpu_pct is %v, want 36", got)
	}
}

func TestAStallInOneProcessIsThePercentileOfAll(t *testing.T) {
	result := besidePlainServer(func(set int, p *schema.Process) {
		if set == 0 {
			p.Served.Latency.Ns[1] = 3e8
		}
	})
	if p99 := result.Figure(schema.MeasureP99); math.Abs(p99.Value-3e8) > 1 || p99.Comparison.Verdict != schema.VerdictUnclear {
		t.Errorf("got %v, %s; want 300 ms and no verdict from one process", p99.Value, p99.Comparison.Verdict)
	}
}

func TestFailedRequestsAreSlowerThanAny(t *testing.T) {
	result := besidePlainServer(func(_ int, p *schema.Process) {
		p.Served.Errors, p.Samples.Readings[schema.FailedRequests][0] = 400, 1
	})
	if latency, service := result.Summary.Latency, result.Summary.Service; latency.P50Ns != 2e6 || latency.P99Ns != nil || service.Errors != 1604 || service.Requests != 4004 {
		t.Errorf("got %+v and %+v", latency, service)
	}
}

func TestLatenciesAtTwoRatesAreNotCompared(t *testing.T) {
	result := besidePlainServer(func(_ int, p *schema.Process) { p.Served.Rate = 100 })
	if p50, time := result.ComparisonBy(schema.MeasureP50), result.Comparison; p50.Withheld != schema.WithheldRates || time.Withheld != "" {
		t.Errorf("p50 is withheld for %q, and time for %q", p50.Withheld, time.Withheld)
	}
}

func TestAFaultSpoilsOnlyItsOwnFigures(t *testing.T) {
	for _, test := range []struct {
		code    string
		spoiled schema.Measure
		change  func(int, *schema.Process)
	}{
		{"overloaded", schema.MeasureP50, func(_ int, p *schema.Process) {
			p.Samples.Readings[schema.WallNs][0], p.Samples.Readings[schema.CPUNs][0] = 5e8, 5e8
		}},
		{"overloaded", schema.MeasureP50, func(_ int, p *schema.Process) { p.Served.Unsent = 1 }},
		{"generator-bound", schema.MeasureCapacity, func(_ int, p *schema.Process) { p.Samples.Readings[schema.GeneratorCPUNs][0] = 9.9e7 }},
		{"generator-late", "", func(_ int, p *schema.Process) { p.Served.LateP99Ns = 1e6 }},
		{"mostly-waiting", "", func(_ int, p *schema.Process) { p.Samples.Readings[schema.WallNs][0] = 3e8 }},
	} {
		result := besidePlainServer(test.change)
		if !slices.ContainsFunc(result.Warnings, func(w schema.Warning) bool { return w.Code == test.code }) || len(result.Warnings) > 1 {
			t.Errorf("%s: the warnings are %v", test.code, result.Warnings)
		}
		for _, measure := range []schema.Measure{schema.MeasureTime, schema.MeasureP50, schema.MeasureCapacity} {
			if withheld := result.ComparisonBy(measure).Withheld; (withheld == test.code) != (measure == test.spoiled) {
				t.Errorf("%s: %s is withheld for %q", test.code, measure, withheld)
			}
		}
	}
}
