package gate

import (
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// metUnchanged is true of a limit on a change, which code that did not change meets.
func metUnchanged(limit schema.Limit) bool { return limit.Unit() == schema.UnitPercent }

// unmeasuredLimits are the limits on absolute figures that reach an unchanged contender.
func unmeasuredLimits(c contender, thresholds []located) (problems []error) {
	for _, index := range c.thresholds {
		if threshold := thresholds[index]; c.Status == schema.StatusUnchanged && !metUnchanged(threshold.Limit) {
			problems = append(problems, threshold.at.Errorf("%s of %s: it ran no changed code, and was not measured; run it with this limit, or with --measure-all", threshold.Limit, label(c.Result)))
		}
	}
	return problems
}

// Absolute says of a result whether a limit on an absolute figure reaches it, so that
// it must be measured even if it did not change.
func (f *File) Absolute(plan *suite.Plan) func(*schema.Result) bool {
	contenders := contendersOf(outlineOf(plan))
	thresholds, _ := f.assign(contenders) // Prepare has told of these.
	reached := map[[2]string]bool{}
	for _, c := range contenders {
		for _, index := range c.thresholds {
			if !metUnchanged(thresholds[index].Limit) {
				reached[[2]string{c.Key(), c.Runtime}] = true
			}
		}
	}
	return func(result *schema.Result) bool { return reached[[2]string{result.Key(), result.Runtime}] }
}
