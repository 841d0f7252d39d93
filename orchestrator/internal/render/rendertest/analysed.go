package rendertest

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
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

// labelled is Analysed for runtimes with labels, each of which has two benchmarks.
func labelled(across schema.Across, names [2]string, runtimes []schema.Labels, ns func(runtime, benchmark int) float64) *schema.Report {
	var results []schema.Result
	for b, name := range names {
		for i, l := range runtimes {
			results = append(results, Steady(name, labels.Spell(l), ns(i, b)))
		}
	}
	report := ReportOf(results[0].Runtime, results...)
	for i, l := range runtimes {
		report.Runtimes[i].Labels = l
	}
	report.Across = across
	analysis.Analyze(report)
	return report
}

// ThreadsReport has work that scales and work under one lock, on go.
func ThreadsReport(counts ...int) *schema.Report {
	runtimes := lists.Map(counts, func(threads int) schema.Labels { return schema.Labels{Runtime: "go", Threads: threads} })
	return labelled(schema.AcrossThreads, [2]string{"sum", "lock"}, runtimes, func(i, b int) float64 {
		return []float64{100 + 900/float64(counts[i]), 40 + 10*float64(counts[i])}[b]
	})
}

// LabelledReport has two libraries on two JDKs, declared JDK by JDK. The baseline is jdk17/jackson.
func LabelledReport(across schema.Across) *schema.Report {
	runtimes := []schema.Labels{{Runtime: "jdk17", Variant: "jackson"}, {Runtime: "jdk17", Variant: "gson"}, {Runtime: "jdk25", Variant: "jackson"}, {Runtime: "jdk25", Variant: "gson"}}
	return labelled(across, [2]string{"parse", "write"}, runtimes, func(i, b int) float64 { return []float64{1000, 2000, 800, 1200}[i] * float64(b+1) })
}

// HistoryOf calls the reports 1.json, 2.json and so on.
func HistoryOf(reports ...*schema.Report) *history.History {
	var builder history.Builder
	for i, report := range reports {
		builder.Add(fmt.Sprint(i+1, ".json"), report)
	}
	return builder.Build()
}
