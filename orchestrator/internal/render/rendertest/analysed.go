package rendertest

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

// Sampled has a process for each time, and nothing derived yet. Each operation takes twice
// its time in CPU, and allocates as many bytes as the first time has nanoseconds.
func Sampled(benchmark, runtime string, timesNs ...float64) schema.Result {
	result := schema.Result{Benchmark: benchmark, Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired, Check: schema.CheckAgreed}
	for set, ns := range timesNs {
		result.Processes = append(result.Processes, schema.Process{
			Set: set, ColdStartNs: new(ns * 1e5), ColdStartRSSBytes: new(ns * (1 << 16)),
			Samples: schema.Samples{ElapsedNs: []float64{ns}, Readings: map[schema.Metric][]float64{
				schema.CPUNs: {2 * ns}, schema.AllocBytes: {timesNs[0]}, schema.RSSBytes: {ns * (1 << 17)},
			}},
		})
	}
	return result
}

// Steady is Sampled in five processes, which lie within 1% of a time in an order that depends on the runtime.
func Steady(benchmark, runtime string, ns float64) schema.Result {
	times := []float64{ns, 0.99 * ns, 1.01 * ns, 0.995 * ns, 1.005 * ns}
	if len(runtime)%4 == 0 {
		slices.Reverse(times[1:])
	}
	return Sampled(benchmark, runtime, times...)
}

// Analysed derives everything from the samples. The first runtime is the baseline.
func Analysed(metric schema.Measure, results ...schema.Result) *schema.Report {
	report := ReportOf(results[0].Runtime, results...)
	report.Metric, report.Settings.Correction = metric, schema.CorrectionBH
	analysis.Analyze(report)
	return report
}

// ThreadsReport has work that scales and work under one lock, on go.
func ThreadsReport(counts ...int) *schema.Report {
	var results []schema.Result
	for _, threads := range counts {
		name := fmt.Sprintf("go:%dt", threads)
		results = append(results, Steady("sum", name, 100+900/float64(threads)), Steady("lock", name, 40+10*float64(threads)))
	}
	report := ReportOf(results[0].Runtime, results...)
	for i, threads := range counts {
		report.Runtimes[i].Labels = schema.Labels{Runtime: "go", Threads: threads}
	}
	report.Across = schema.AcrossThreads
	analysis.Analyze(report)
	return report
}
