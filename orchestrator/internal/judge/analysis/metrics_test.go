package analysis

import (
	"math"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestMetrics(t *testing.T) {
	// Each process works through 4000 bytes in 2 µs. Its second batch counts three times as much.
	result := func(runtime string, hits ...float64) schema.Result {
		r := schema.Result{Benchmark: "b", Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired}
		for set, value := range hits {
			r.Processes = append(r.Processes, schema.Process{Set: set, Samples: schema.Samples{
				ElapsedNs: []float64{500, 1500, 9000}, Ops: []float64{1, 3, 1}, Dropped: []int{2},
				Readings: map[schema.Metric][]float64{
					schema.ProcessedBytes: {1000, 3000, 1000}, "custom:hits/op": {value + 3, value - 1, 99}, "custom:loss": {-1, -1, -1},
				},
			}})
		}
		r.Processes[0].Samples.Readings["custom:once"] = []float64{1, 1, 1}
		return r
	}
	report := &schema.Report{
		Baseline: "old", Runtimes: []schema.Runtime{{Name: "old"}, {Name: "new"}},
		Results: []schema.Result{result("old", 1, 2, 3), result("new", 2, 4, 6)},
	}
	Analyze(report)
	summaries, ratios := report.Results[1].Summary.Metrics, report.Results[1].Comparison.Metrics
	if len(summaries) != 3 || len(ratios) != 2 {
		t.Fatalf("got %+v and %+v, want three metrics, and no ratio of the negative one", summaries, ratios)
	}
	// t(0.975, 2) = 4.302653, and the standard error of 2, 4 and 6 is 2/√3.
	for name, pair := range map[string][2]float64{
		"hits":        {summaries[0].Value, 4},
		"hits, high":  {summaries[0].Interval.High, 4 + 4.302653*2/math.Sqrt(3)},
		"loss":        {summaries[1].Value, -1},
		"GB/s":        {summaries[2].Value / 1e9, 2},
		"ratio":       {ratios[0].Ratio, 2},
		"ratio, high": {ratios[0].Interval.High, 2},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-5 {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
}
