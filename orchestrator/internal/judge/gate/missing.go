package gate

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/schema"
)

// cutShort is the code of the note on the last result of a log that has no end.
const cutShort = "cut-short"

// listUnpaired fills in what has no change to judge. A slow benchmark must not pass because
// it was deleted, renamed or skipped, or because its harness died first. It returns the
// titles of those that an acceptance would excuse.
func (f *File) listUnpaired(gate *schema.Gate, report *schema.Report, contenders []contender) (gone []string) {
	removed := removedFrom(report)
	accept(removed, gate.Accepted)
	compared := oldSideWorks(contenders)
	for _, c := range slices.Concat(removed, contenders) {
		what, lost := "", true
		switch {
		case c.Status == "":
			what = " was removed"
		case c.skippedByOne() && c.Status == schema.StatusSkipped:
			what = " is skipped by the new code alone: " + phrase.FirstLine(c.Reason)
		case c.skippedByOne():
			what = " is skipped by the old code alone: " + phrase.FirstLine(c.old.Reason)
		case c.repaired() && compared:
			what, lost = " counts as new, since its old side failed: "+phrase.FirstLine(c.old.Reason), false
		case c.repaired():
			what = " could not be compared, since all of the old side failed: " + phrase.FirstLine(c.old.Reason)
		case c.added:
			what, lost = " is new", false
		}
		switch {
		case what == "" || !f.limits(c):
		case !lost:
			gate.Excused = append(gate.Excused, label(c.Result)+what)
		case c.accepted != nil:
			gate.Excused = append(gate.Excused, label(c.Result)+what+" (accepted)")
		default:
			gate.Missing, gone = append(gate.Missing, label(c.Result)+what), append(gone, c.Title())
		}
		if slices.ContainsFunc(c.Notes, func(note schema.Warning) bool { return note.Code == cutShort }) {
			gate.Missing = append(gate.Missing, "the log was cut short after "+label(c.Result))
		}
	}
	return gone
}

// limits is true if any ceiling reaches a contender that lacks a side.
func (f *File) limits(c contender) bool {
	winners := map[schema.Limit]claim{}
	for _, threshold := range f.thresholds {
		if next, reached := c.claim(threshold.Threshold); reached && (winners[next.Limit].Limit == "" || next.beats(winners[next.Limit])) {
			winners[next.Limit] = next
		}
	}
	return slices.ContainsFunc(schema.Limits(), func(limit schema.Limit) bool {
		return winners[limit].Ceiling != nil && (c.Status == "" || metUnchanged(limit))
	})
}

func (c *contender) skippedByOne() bool {
	return c.old != nil && (c.Status == schema.StatusSkipped && c.old.Status == schema.StatusOK || c.Status == schema.StatusOK && c.old.Status == schema.StatusSkipped)
}

// repaired leaves out a wrong result, which may as well be the new code's, and old
// code that worked in some processes: it failed by chance, and may have been faster.
func (c *contender) repaired() bool {
	return c.old != nil && c.Status == schema.StatusOK && len(c.old.Processes) == 0 && (c.old.Status == schema.StatusFailed || c.old.Status == schema.StatusTimeout)
}

// oldSideWorks is false if it has several benchmarks and all are broken. The cause is then hardly in them.
func oldSideWorks(contenders []contender) bool {
	paired := lists.Filter(contenders, func(c contender) bool { return c.old != nil })
	return len(paired) < 2 || slices.ContainsFunc(paired, func(c contender) bool { return !c.old.Status.Broken() })
}

// Repaired holds the results of earlier code that failed where today's works. They are no error.
func Repaired(report *schema.Report) map[*schema.Result]bool {
	repaired, contenders := map[*schema.Result]bool{}, contendersOf(report)
	works := oldSideWorks(contenders)
	for _, c := range contenders {
		repaired[c.old] = works && c.repaired()
	}
	return repaired
}

// removedFrom gives, without a status, the contenders that only the earlier revision has.
func removedFrom(report *schema.Report) []contender {
	table, parentsOf := labels.Of(report), parentsIn(report)
	results := resultsOf(report, table)
	var removed []contender
	for i := range report.Results {
		old := &report.Results[i]
		if today := table.Key(old).Today(); table.IsEarlier(old.Runtime) && results[today] == nil {
			removed = append(removed, contender{
				Result:  &schema.Result{Benchmark: old.Benchmark, Params: old.Params, Runtime: labels.Spell(today.Labels)},
				runtime: today.Runtime, platform: platformOf(report, 0), parents: parentsOf(old.Benchmark),
			})
		}
	}
	return removed
}
