package policy

import (
	"math"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// leastSamplesShare of the planned samples is kept even where only processes count.
const leastSamplesShare = 0.25

// worthwhileSamples shortens processes that differ from each other by more than their
// samples explain, so that the budget buys more of them. It is 0 to keep the plan.
func (c Case) worthwhileSamples(imprecise func(contender int) bool, settings schema.Settings) int {
	if len(c.Contenders[0].Processes) == 0 {
		return 0
	}
	first := c.Contenders[0].Processes[0]
	if first.Turns == nil || first.Pace != schema.PacePlain || first.Turns.PerTurn > 1 {
		return 0
	}
	// The widest interval is the one that the budget is spent on.
	var widest, within float64
	for i := range c.Contenders {
		if total, ofRounds := c.variances(i, first.Turns.Samples); imprecise(i) && total > widest {
			widest, within = total, ofRounds
		}
	}
	last := len(c.Walls) - 1
	var roundsNs, roundNs float64
	for _, contender := range c.Contenders {
		if n := len(contender.Processes); n > 0 && contender.Processes[n-1].Set == last {
			elapsedNs := contender.Processes[n-1].Samples.ElapsedNs
			roundsNs += (1 + LeadInShare) * sum(elapsedNs)
			roundNs += (1 + LeadInShare) * sum(elapsedNs) / float64(len(elapsedNs))
		}
	}
	// The optimum of Kalibera and Jones. It is NaN where samples explain everything.
	optimum := math.Sqrt((float64(c.Walls[last]) - roundsNs) / roundNs * within * float64(first.Turns.Samples) / (widest - within))
	if !(optimum < float64(first.Turns.Samples)) {
		return 0
	}
	return max(settings.MinSamples, int(max(optimum, leastSamplesShare*float64(first.Turns.Samples))))
}

// variances gives that of a contender's ratio from set to set, and the part of it that
// is due to the rounds, both for sets of the planned length.
func (c Case) variances(i, planned int) (total, ofRounds float64) {
	own, base := c.Contenders[i], c.Contenders[c.Contenders[i].Baseline]
	sets, asMeasured := 0, 0.0
	for ; own.Baseline != i && sets < min(len(own.Processes), len(base.Processes)); sets++ {
		a, b := &own.Processes[sets], &base.Processes[sets]
		if a.Set != b.Set || a.Samples.Len() != b.Samples.Len() || a.Samples.Len() < 2 {
			break
		}
		variance := math.Pow(stats.PairedLogRatio(costsOf(&a.Samples), costsOf(&b.Samples)).StdErr, 2)
		asMeasured, ofRounds = asMeasured+variance, ofRounds+variance*float64(a.Samples.Len())/float64(planned)
	}
	if sets < 2 {
		return 0, 0
	}
	n := float64(sets)
	return n*math.Pow(c.estimate(i, sets).StdErr, 2) + (ofRounds-asMeasured)/n, ofRounds / n
}
