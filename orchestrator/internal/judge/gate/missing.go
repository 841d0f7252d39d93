package gate

import (
	"cmp"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// cutShort is the code of the note on the last result of a log that has no end.
const cutShort = "cut-short"

// missing lists what escaped its limits by not being there: a slow benchmark must
// not pass because it was deleted, or because its harness died first.
func (f *File) missing(report *schema.Report) []string {
	table, parentsOf := labels.Of(report), parentsIn(report)
	var lines []string
	for _, result := range removedFrom(report, table) {
		c := contender{Result: &result, runtime: table.Labels(result.Runtime).Runtime, platform: platformOf(report, 0), parents: parentsOf(result.Benchmark)}
		if slices.ContainsFunc(f.thresholds, func(t located) bool { _, reached := c.claim(t.Threshold); return reached && t.Ceiling != nil }) {
			lines = append(lines, label(&result)+" was removed")
		}
	}
	for _, c := range contendersOf(report) {
		if slices.ContainsFunc(c.Notes, func(note schema.Warning) bool { return note.Code == cutShort }) {
			lines = append(lines, "the log was cut short after "+label(c.Result))
		}
	}
	return lines
}

// removedFrom gives the contenders that only the earlier revision has, under today's runtimes.
func removedFrom(report *schema.Report, table *labels.Table) []schema.Result {
	var removed []schema.Result
	successors := map[string]string{}
	for _, runtime := range report.Runtimes {
		successors[table.Earlier(runtime.Name)] = runtime.Name
	}
	results := resultsOf(report)
	for _, old := range report.Results {
		// A runtime that has lost all its benchmarks has no successor.
		today := cmp.Or(successors[old.Runtime], labels.Spell(labels.Today(table.Labels(old.Runtime))))
		if table.IsEarlier(old.Runtime) && results[[2]string{old.Key(), today}] == nil {
			removed = append(removed, schema.Result{Benchmark: old.Benchmark, Params: old.Params, Runtime: today})
		}
	}
	return removed
}
