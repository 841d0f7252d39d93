package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/schema"
)

// repeatStep has the command that repeats what was not met.
func (x *Index) repeatStep(findings []Ruling) (steps []Remark) {
	if command := x.repetition(findings); command != "" {
		label := "To repeat it:"
		if slices.ContainsFunc(findings, Ruling.isFailedSlowdown) && !x.anyContender(wasProfiled) && !x.onlyServices() {
			label = "To repeat it, and name the function:"
		}
		steps = append(steps, Remark{Label: label, Command: command, Tone: Strong})
	}
	return steps
}

// acceptStep has the lines that accept it. In a terminal the command's own last words give them.
func (x *Index) acceptStep() (steps []Remark) {
	if lines := x.Gate.ToAccept; len(lines) > 0 {
		text := "put this in a commit's message, or give what follows the colon to --accept. Its figure leaves room for noise, and holds for this change alone."
		if len(lines) > mostFindings {
			text += fmt.Sprintf(" These are %d of %d; the report's gate has them all.", mostFindings, len(lines))
		}
		trailers := Map(lines[:min(len(lines), mostFindings)], func(line string) string { return "Accept-Slowdown: " + line })
		steps = append(steps, Remark{Label: "If it is meant:", Text: text, Command: Join("\n", trailers...), Tone: Strong})
	}
	return steps
}

func wasProfiled(r *schema.Result) bool {
	return r.Profile != nil || slices.ContainsFunc(r.Notes, isNoProfile)
}

// repetition measures the worst few changes again, against the same commit and limits.
func (x *Index) repetition(findings []Ruling) string {
	changes := Filter(findings, func(r Ruling) bool { return r.Unit == schema.UnitPercent })
	if len(changes) == 0 || x.Git == nil || x.Git.Against == "" || x.Suite == nil {
		return ""
	}
	// One flag has one limit, so the command is for those that share the worst one's.
	worst := changes[0]
	changes = Filter(changes, func(r Ruling) bool { return r.Limit == worst.Limit && r.Ceiling == worst.Ceiling })
	patterns := lists.Distinct(Map(changes[:min(len(changes), mostNamed)], func(r Ruling) string { return phrase.Exactly(r.Title()) }))
	words := []string{"--against", fmt.Sprintf("%.12s", x.Git.Against), "--filter", Join("|", patterns...)}
	limit := fmt.Sprintf("--max-slowdown %g%% --profile", worst.Ceiling)
	if worst.Limit == schema.LimitAllocGrowth {
		limit = fmt.Sprintf("--max-alloc-growth %g%% --profile", worst.Ceiling)
	}
	return Join(" ", "orchestrate run", *cmp.Or(x.Suite.Arguments, new(phrase.Quoted(x.Suite.Name))), phrase.Quoted(words...), limit)
}
