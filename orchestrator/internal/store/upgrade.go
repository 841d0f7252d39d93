package store

import (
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
