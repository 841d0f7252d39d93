// Package rendertest holds the reports that the tests of every output draw, and compares
// output with golden files.
//
// The reports are written out by hand, summaries included, so that what is drawn depends
// on the analysis only for rankings and what else a stored report gains when it is loaded.
package rendertest

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

func Around(value, share float64) *schema.Interval {
	return &schema.Interval{Low: value * (1 - share), High: value * (1 + share)}
}

func IntParam(name string, n int) schema.Params {
	return schema.Params{{Name: name, Value: schema.Value{Type: schema.TypeInt, Text: fmt.Sprint(n)}}}
}

// ripple gives n samples of 1,000 calls that wander around a level.
func ripple(n int, ns float64) schema.Samples {
	s := schema.Samples{Readings: map[schema.Metric][]float64{}}
	for i := range n {
		elapsed := math.Round(1000 * ns * (1 + 0.2*math.Sin(float64(i*i))))
		s.ElapsedNs, s.Ops, s.Round = append(s.ElapsedNs, elapsed), append(s.Ops, 1000), append(s.Round, i)
		s.Readings[schema.CPUNs] = append(s.Readings[schema.CPUNs], 1000*ns*0.8)
		s.Readings[schema.RSSBytes] = append(s.Readings[schema.RSSBytes], float64(30<<20+i*i%97<<16))
	}
	return s
}

func Measured(name, runtime string, ns, share float64) schema.Result {
	result := schema.Result{
		Benchmark: name, Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired, Check: schema.CheckAgreed,
		Summary: &schema.Summary{
			Processes: 2, Samples: 4, TimeNs: ns, TimeInterval: Around(ns, share), Basis: schema.BetweenProcesses,
			ProcessTimesNs: []float64{ns * 0.75, ns * 1.25}, MeanNs: ns, MedianNs: ns, MinNs: ns / 2, MaxNs: ns * 2, P50Ns: ns, P95Ns: ns * 2,
			StdDevNs: new(ns / 8), OutlierMethod: schema.OutliersIQR, OpsPerSample: new(1000.0), SampleNs: new(1000 * ns),
		},
		Comparison: &schema.Comparison{Baseline: runtime, Ratio: 1, Verdict: schema.VerdictBaseline},
	}
	for set := range 2 {
		result.Processes = append(result.Processes, schema.Process{Set: set, Warmup: &schema.Warmup{Samples: ripple(1, 4*ns)}, Samples: ripple(2, ns)})
	}
	return result
}

func Against(baseline schema.Result, runtime string, ratio, share float64, verdict schema.Verdict) schema.Result {
	result := Measured(baseline.Benchmark, runtime, baseline.Summary.TimeNs*ratio, share)
	result.Params, result.Group = baseline.Params, baseline.Group
	result.Comparison = &schema.Comparison{
		Baseline: baseline.Runtime, Ratio: ratio, Interval: Around(ratio, share), Basis: schema.BetweenProcesses, Design: schema.DesignPaired, Verdict: verdict,
	}
	return result
}

func ReportOf(baseline string, results ...schema.Result) *schema.Report {
	report := &schema.Report{
		ToolVersion: "1.0.0", StartedAt: time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC), Baseline: baseline, Results: results,
		Suite: &schema.Suite{Name: "orchestrate.yaml"}, Settings: schema.Settings{Preset: "fast", Outliers: schema.OutliersIQR, MarginPct: 2},
		Machines: []schema.Machine{{OS: "linux", Arch: "amd64", CPU: "Test CPU", Cores: 2, MemoryBytes: 8 << 30}},
	}
	for _, name := range lists.Distinct(lists.Map(results, func(r schema.Result) string { return r.Runtime })) {
		report.Runtimes = append(report.Runtimes, schema.Runtime{Name: name, Version: "1.20"})
	}
	return report
}

// Loaded completes a report as reading it from a file does.
func Loaded(report *schema.Report) *schema.Report {
	analysis.Complete(report)
	return report
}

func SoundReport() *schema.Report {
	sieve := Measured("sieve", "go", 12345.678, 0.012)
	sieve.Params, sieve.Value, sieve.Summary.AllocBytes = IntParam("n", 5000), &schema.Value{Type: schema.TypeInt, Text: "669"}, new(5376.0)
	trees := Measured("binary-trees", "go", 1.8e6, 0.08)
	trees.Params, trees.Summary.AllocBytes = IntParam("depth", 10), new(0.0)
	report := ReportOf("go",
		sieve, Against(sieve, "java", 1.1534, 0.02, schema.VerdictSlower), Against(sieve, "dotnet", 1.0041, 0.006, schema.VerdictSame),
		trees, Against(trees, "java", 0.2461, 0.1, schema.VerdictFaster), Against(trees, "dotnet", 1.07, 0.12, schema.VerdictUnclear),
	)
	report.Results[5].Comparison.Advice = "about 12 processes a side, not 2, would decide it (--processes 12)"
	for i, share := range map[int]int{3: 31, 4: 24} {
		report.Results[i].Warnings = []schema.Warning{{Code: "heavy-gc", Message: fmt.Sprintf("paused for %d%% of the time", share), Advice: "set the heap as in production"}}
	}
	report.GeoMeans = []schema.GeoMean{
		{Runtime: "java", Baseline: "go", Benchmarks: 2, Ratio: 0.5328, Interval: Around(0.5328, 0.05)},
		{Runtime: "dotnet", Baseline: "go", Benchmarks: 2, Ratio: 1.0365, Interval: Around(1.0365, 0.06)},
	}
	return Loaded(report)
}

func TroubledReport() *schema.Report {
	sum := Measured("sum", "go", 950, 0.3)
	sum.Check = schema.CheckOff
	imported := Against(sum, "jmh", 30, 0.2, schema.VerdictUnclear)
	imported.Check, imported.Comparison.Design, imported.Summary.Basis = schema.CheckNone, schema.DesignImported, schema.OverSamples
	imported.Comparison.Basis = schema.OverSamples
	imported.Warnings = []schema.Warning{{Code: "one-process", Message: "one process, so the interval is over its samples"}}
	wrong := Against(sum, "node", 0.5, 0.01, schema.VerdictFaster)
	wrong.Status, wrong.Reason, wrong.Value = schema.StatusWrongResult, "expected 669", &schema.Value{Type: schema.TypeInt, Text: "668"}
	skipped := func(name string) schema.Result {
		return schema.Result{Benchmark: name, Runtime: "dotnet", Status: schema.StatusSkipped, Reason: ".NET was not found; run orchestrate doctor --install"}
	}
	report := ReportOf("go", sum, imported, wrong, skipped("sum"),
		schema.Result{Benchmark: "parse", Runtime: "go", Status: schema.StatusFailed, Reason: "build failed:\nparse.go:3:1: undefined: x"},
		schema.Result{Benchmark: "parse", Runtime: "node", Status: schema.StatusTimeout, Reason: "no answer within 60s", Output: "1\n2\n3\n4\n5\n6\n7\n8\n9\n"},
		skipped("parse"),
	)
	report.Partial, report.Shards, report.Errors = true, &schema.Shards{Count: 3, Held: []int{1, 3}}, []string{"the journal could not be written"}
	report.Warnings = []schema.Warning{{Code: "environment", Message: "GOGC is set", Advice: "unset it"}}
	return Loaded(report)
}

func ChangeReport() *schema.Report {
	load, save := Measured("load", "go@main", 2.5e6, 0.01), Measured("save", "go@main", 480e3, 0.01)
	slower := Against(load, "go", 1.104, 0.015, schema.VerdictSlower)
	load.Summary.AllocBytes, slower.Summary.AllocBytes = new(1024.0), new(4096.0)
	report := ReportOf("go", load, slower, save, Against(save, "go", 0.997, 0.01, schema.VerdictSame),
		Measured("print", "go@main", 70, 0.01), Measured("export", "go", 90, 0.01))
	report.Runtimes[0].Labels = schema.Labels{Runtime: "go", Revision: "main"}
	report.Gate = &schema.Gate{Decisions: []schema.Decision{
		{Benchmark: "load", Runtime: "go", Limit: schema.LimitP95, Of: schema.OfBatchMeans, Unit: schema.UnitNs, Ceiling: 6e6, Measured: 5.52e6, Margin: 480e3, Outcome: schema.OutcomePass},
		{Benchmark: "load", Runtime: "go", Limit: schema.LimitSlowdown, Unit: schema.UnitPercent, Ceiling: 5, Measured: 10.4, Interval: &schema.Interval{Low: 8.7, High: 12.1}, Margin: -5.4, Outcome: schema.OutcomeFail},
		{Benchmark: "save", Runtime: "go", Limit: schema.LimitWriteBytes, Unit: schema.UnitBytes, Ceiling: 1 << 20, Measured: 1<<20 + 12, Margin: -12, Outcome: schema.OutcomeFail},
	}}
	return report
}

func LatencyReport() *schema.Report {
	g1 := Measured("serve", "java-g1", 41e3, 0.02)
	zgc := Against(g1, "java-zgc", 1.21, 0.03, schema.VerdictSlower)
	g1.Summary.Latency = &schema.Latency{Calls: 5000, P50Ns: 30e3, P99Ns: new(95e3), P999Ns: new(8.2e6), MaxNs: 14e6}
	zgc.Summary.Latency = &schema.Latency{Calls: 500, P50Ns: 45e3, P99Ns: new(88e3), MaxNs: 410e3}
	g1.Summary.ColdStartNs, g1.Summary.CPUPct, g1.Summary.PeakRSSBytes = new(61e6), new(52.4), new(212e6)
	g1.Unmeasured = map[schema.Metric]string{schema.Cycles: "no hardware counters", schema.Instructions: "no hardware counters"}
	return Loaded(ReportOf("java-g1", g1, zgc))
}

func LoadReport() *schema.Report {
	series := schema.LoadSeries{AtNs: []float64{2e9, 4e9, 6e9}, CPUNs: []float64{1e9, 2e9, 1e9}, RSSBytes: []float64{5e7, 6e7, 7e7}}
	return ReportOf("",
		schema.Result{Benchmark: "browse", Runtime: "server", Status: schema.StatusOK, Load: &schema.Load{Cores: 2, DurationNs: 6e9, Series: series, Summary: &schema.LoadSummary{
			Samples: 3, CPUPct: 33.3, MaxCPUPct: 50, MeanRSSBytes: 6e7, MaxRSSBytes: 7e7, MachineCPUPct: 41, OthersCPUPct: 5, BackgroundCPUPct: new(1.5), NetCPUPct: 34.5,
		}}},
		schema.Result{Benchmark: "upload", Runtime: "server", Status: schema.StatusFailed, Reason: "exit status 7", Load: &schema.Load{Cores: 2, DurationNs: 2e7}},
	)
}

var studyRuntimes = []string{"dotnet-10", "dotnet-8", "mono", "java", "node", "go"}

// StudyReport has groups of five tiny benchmarks.
func StudyReport(benchmarks, runtimes int) *schema.Report {
	var results []schema.Result
	var means []schema.GeoMean
	for b := range benchmarks {
		base := Measured(fmt.Sprintf("interface-call-%d", b), studyRuntimes[0], 0.8+float64(b%10), 0.02)
		base.Group, base.Summary.EmptyLoopNs = fmt.Sprintf("calls-%d", b/5), new(0.31+float64(b%3)/100)
		results = append(results, base)
		for r, runtime := range studyRuntimes[1:runtimes] {
			result := Against(base, runtime, []float64{1.01, 0.95, 3.4, 0.62, 12.5}[(b+r)%5], 0.008, []schema.Verdict{"same", "unclear", "slower", "faster", "slower"}[(b+r)%5])
			result.Summary.EmptyLoopNs = base.Summary.EmptyLoopNs
			results = append(results, result)
			if b%5 == 0 {
				means = append(means, schema.GeoMean{Group: base.Group, Runtime: runtime, Baseline: base.Runtime, Benchmarks: 5, Ratio: 1.907, Interval: Around(1.907, 0.01)})
			}
			if b == 0 {
				means = append(means, schema.GeoMean{Runtime: runtime, Baseline: base.Runtime, Benchmarks: benchmarks, Ratio: 1.907, Interval: Around(1.907, 0.005)})
			}
		}
	}
	results[2].Warnings = []schema.Warning{{Code: "near-empty-loop", Message: "close to the empty loop's 0.31 ns"}}
	report := ReportOf(studyRuntimes[0], results...)
	report.GeoMeans = means
	return Loaded(report)
}

// Resample gives every result processes of the size of a real run's.
func Resample(report *schema.Report, processes, samples, warmup int) *schema.Report {
	for i := range report.Results {
		result := &report.Results[i]
		process := schema.Process{Warmup: &schema.Warmup{Samples: ripple(warmup, result.Summary.TimeNs)}, Samples: ripple(samples, result.Summary.TimeNs)}
		result.Processes, result.Summary.ProcessTimesNs = slices.Repeat([]schema.Process{process}, processes), slices.Repeat([]float64{result.Summary.TimeNs}, processes)
	}
	return report
}

// ReportNamed puts the same text everywhere that a user's text can stand.
func ReportNamed(text string) *schema.Report {
	base := Measured(text, "go", 100, 0.01)
	base.Group, base.Params = text, schema.Params{{Name: "s", Value: schema.Value{Type: schema.TypeString, Text: text}}}
	base.Value = &base.Params[0].Value
	other := Against(base, text, 2, 0.01, schema.VerdictSlower)
	other.Warnings = []schema.Warning{{Code: text, Message: text, Advice: text}}
	report := ReportOf("go", base, other, schema.Result{Benchmark: "broken", Runtime: text, Status: schema.StatusFailed, Reason: text, Output: text + "\n" + text})
	report.Suite.Name, report.Machines[0].CPU, report.Runtimes[1].Args, report.Errors = text, text, []string{text}, []string{text}
	report.Gate = &schema.Gate{Errors: []string{text}, Decisions: []schema.Decision{{Benchmark: text, Runtime: text, Limit: schema.Limit(text)}}}
	report.Title = text
	return Loaded(report)
}
