// Package analysis derives summaries, comparisons and warnings from the raw
// samples of a report. docs/method.md gives the definitions and their reasons.
package analysis

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// contender is a measured result with what its comparison and warnings share.
type contender struct {
	*schema.Result
	time stats.Estimate
	// logRatio is set together with a comparison to another runtime.
	logRatio stats.Estimate
}

// Analyze replaces everything in the report that is derived from samples, but
// for the gate's decisions.
func Analyze(report *schema.Report) {
	var compared []*contender
	baselines := newBaselines(report)
	for _, results := range byCase(report.Results) {
		contenders := summarizeCase(report, results)
		compared = append(compared, compareCase(results, contenders, baselines)...)
		for _, c := range contenders {
			c.Warnings = append(c.Warnings, warningsFor(c, contenders)...)
		}
	}
	decide(compared, report.Settings.MarginPct)
	report.GeoMeans = geometricMeans(compared, baselines)
}

// WidthPct is the widest half-interval, in percent, among a report's ratios, or
// among its times if it has no ratio. It is infinite while a single process is
// all that there is to go by.
func WidthPct(report *schema.Report) float64 {
	var ratios, times []float64
	for i := range report.Results {
		summary, comparison := report.Results[i].Summary, report.Results[i].Comparison
		if summary == nil {
			continue
		}
		if summary.Basis != schema.BetweenProcesses {
			return math.Inf(1)
		}
		times = append(times, summary.TimeInterval.High/summary.TimeNs)
		if comparison != nil && comparison.Interval != nil {
			ratios = append(ratios, comparison.Interval.High/comparison.Ratio)
		}
	}
	if len(ratios) == 0 {
		ratios = times
	}
	return 100 * (slices.Max(append(ratios, 1)) - 1)
}

// byCase groups the results that are compared with each other, keeping their order.
func byCase(results []schema.Result) [][]*schema.Result {
	var cases [][]*schema.Result
	index := map[string]int{}
	for i := range results {
		key := results[i].Key()
		if _, seen := index[key]; !seen {
			index[key] = len(cases)
			cases = append(cases, nil)
		}
		cases[index[key]] = append(cases[index[key]], &results[i])
	}
	return cases
}

func summarizeCase(report *schema.Report, results []*schema.Result) []*contender {
	var contenders []*contender
	for _, result := range results {
		result.Summary, result.Comparison, result.Warnings = nil, nil, slices.Clone(result.Notes)
		if result.Status != schema.StatusOK || len(result.Processes) == 0 || slices.ContainsFunc(result.Processes, isEmpty) {
			continue
		}
		cores := 0
		if result.Machine < len(report.Machines) {
			cores = report.Machines[result.Machine].Cores
		}
		c := &contender{Result: result}
		c.summarize(report.Settings.Outliers, cores)
		contenders = append(contenders, c)
	}
	return contenders
}

func isEmpty(process schema.Process) bool {
	return process.Samples.Len() <= len(process.Samples.Dropped)
}

// known turns what JSON cannot hold into an absent value.
func known(value float64) *float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return &value
}
