package store

import (
	"cmp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// Upgrade gives a report of an earlier release the form of today's, so that no later stage
// need know of another. Samples, summaries, comparisons and the gate's decisions stay as stored.
func Upgrade(report *schema.Report) {
	labelRevisions(report.Runtimes)
	if report.Edition < schema.Edition {
		report.Rankings = nil // They followed other rules, and analysis.Complete derives them anew.
	}
	if gate := report.Gate; gate != nil && gate.Edition == 0 {
		completeOutcome(gate)
	}
}

// completeOutcome is for a gate whose Passed said only that nothing failed.
func completeOutcome(gate *schema.Gate) {
	switch {
	case !gate.Passed:
		gate.Outcome = cmp.Or(gate.Outcome, schema.OutcomeFail)
	case slices.ContainsFunc(gate.Decisions, func(d schema.Decision) bool { return d.Outcome == schema.OutcomeInconclusive }):
		gate.Outcome, gate.Passed = cmp.Or(gate.Outcome, schema.OutcomeInconclusive), false
	default:
		gate.Outcome = cmp.Or(gate.Outcome, schema.OutcomePass)
	}
}

// labelRevisions fills in the labels that the first release told by names alone.
func labelRevisions(runtimes []schema.Runtime) {
	for _, runtime := range runtimes {
		earlier := slices.IndexFunc(runtimes, func(r schema.Runtime) bool { return r.Name == runtime.Before })
		if runtime.Before == "" || runtime.Labels != (schema.Labels{}) || earlier < 0 {
			continue
		}
		revision, ours := strings.CutPrefix(runtime.Before, runtime.Name+"@")
		if !ours {
			revision = revision[strings.LastIndex(revision, "@")+1:]
		}
		runtimes[earlier].Labels = schema.Labels{Runtime: runtime.Name, Revision: revision}
	}
}
