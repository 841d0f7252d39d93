// Package analysis derives summaries, comparisons and warnings from the raw samples
// of a report.
//
// Samples of one process share its luck: its memory layout, and what its compiler
// happened to decide. So the process is the unit. Each gives one time, its total
// time over its total calls, and every interval comes from how those times differ.
// Processes of one set took turns on the same machine, so a ratio is estimated from
// their pairs, in which the machine's changes of speed cancel.
//
// Nothing here reads a clock or a file: the same samples give the same figures.
// docs/method.md gives the definitions.
package analysis

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// mostWitnesses limits the peers in which a warning looks for the same symptom, so that
// the work stays linear in their number.
const mostWitnesses = 50

// contender is a measured result with what its summary and warnings share.
type contender struct {
	*schema.Result
	time stats.Estimate
}

// Analyze replaces everything in the report that is derived from samples, but
// for the gate's decisions.
func Analyze(report *schema.Report) {
	table := labels.Of(report)
	cases := byCase(report.Results, table)
	for _, results := range cases {
		contenders := summarizeCase(report, results)
		for _, c := range contenders {
			c.Warnings = append(c.Warnings, warningsFor(c, contenders[:min(len(contenders), mostWitnesses)])...)
		}
	}
	addMeasures(report, cases, table, false)
}

// Complete adds to a stored report what its release did not derive, and changes nothing else.
func Complete(report *schema.Report) {
	if len(report.Rankings) == 0 {
		table := labels.Of(report)
		addMeasures(report, byCase(report.Results, table), table, true)
	}
}

func addMeasures(report *schema.Report, cases [][]*schema.Result, table *labels.Table, keep bool) {
	report.Edition, report.MetricMeans = schema.Edition, nil
	for i := range report.Results {
		report.Results[i].Figures, report.Results[i].Scaling = nil, nil
	}
	for _, name := range report.Metric.Choices() {
		addMeasure(report, schema.Measure(name), cases, table, keep)
	}
}

// byCase groups the results that are compared with each other, keeping their order.
func byCase(results []schema.Result, table *labels.Table) [][]*schema.Result {
	var cases [][]*schema.Result
	index := map[string]int{}
	for i := range results {
		key := table.Case(&results[i])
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

func (c *contender) sharesSets(other *contender) bool {
	return slices.EqualFunc(c.Processes, other.Processes, func(a, b schema.Process) bool { return a.Set == b.Set })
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
