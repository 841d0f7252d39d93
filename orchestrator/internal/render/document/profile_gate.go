package document

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/schema"
)

// blamed names the function behind each slowdown that failed the gate, or says how to find it.
func blamed(report *schema.Report) (lines []string) {
	failed := map[[2]string]bool{}
	for _, d := range report.Gate.Decisions {
		if d.Outcome == schema.OutcomeFail && d.Limit == schema.LimitSlowdown {
			failed[[2]string{d.Title(), d.Runtime}] = true
		}
	}
	if len(failed) == 0 {
		return nil
	}
	for _, contender := range Diffed(report) {
		if failed[[2]string{contender.Title(), contender.Runtime}] {
			lines = append(lines, contenderName(contender.Result)+": "+Blame(contender))
		}
	}
	if report.Git != nil && report.Git.Against != "" && !slices.ContainsFunc(report.Results, wasProfiled) {
		lines = append(lines, "To name the function, run again with --profile.")
	}
	return lines
}

func wasProfiled(r schema.Result) bool {
	return r.Profile != nil || slices.ContainsFunc(r.Notes, isNoProfile)
}

func isNoProfile(note schema.Warning) bool { return note.Code == "no-profile" }

// Diffed has the contenders whose profile is set against their baseline's.
func Diffed(report *schema.Report) (contenders []*profile.Contender) {
	for _, c := range profile.Explain(report) {
		contenders = append(contenders, Filter(c.Contenders, func(c *profile.Contender) bool { return c.Diff != nil })...)
	}
	return contenders
}
