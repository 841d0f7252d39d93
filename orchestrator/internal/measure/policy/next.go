package policy

import (
	"math"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// extraSets give a spread that was small by chance the opportunity to show it.
const extraSets = 2

// Case is how far the sampling of one case has come.
type Case struct {
	Contenders []Contender
	// Walls has the length of each set so far.
	Walls []time.Duration
}

// Contender is what one has given so far.
type Contender struct {
	Processes []schema.Process
	// TimesNs has the time of each process.
	TimesNs []float64
	// Baseline is the index of the contender that it is compared with, which may be itself.
	Baseline int
}

// Decision is what follows the sets so far.
type Decision struct {
	// Stops has, for each contender, why it sits out the next set, or "" if it takes part.
	Stops []schema.Stop
	// Sets is how many more are expected.
	Sets int
	// Samples limits the planned number in the next set, unless it is 0.
	Samples int
}

// Next gives each contender the number of processes that its spread in the first sets
// calls for, within the budget. Looking at the width again after every set would stop
// just when it happens to be too narrow.
func Next(c Case, settings schema.Settings) Decision {
	done := len(c.Walls)
	decision := Decision{Stops: make([]schema.Stop, len(c.Contenders))}
	if least := min(settings.MaxProcesses, max(2, settings.Processes)); done < least {
		decision.Sets = max(least-done, c.affordable(settings))
		if decision.Sets > least-done {
			decision.Samples = c.worthwhileSamples(func(int) bool { return true }, settings)
		}
		return decision
	}
	wanted := c.wanted(settings)
	decision.Sets = min(slices.Max(wanted), c.affordable(settings))
	for i := range c.Contenders {
		switch {
		case wanted[i] <= 0 && (decision.Sets <= 0 || !c.leftBehind(i)):
			decision.Stops[i] = schema.StopPrecise
		case done >= settings.MaxProcesses:
			decision.Stops[i] = schema.StopProcesses
		case decision.Sets <= 0:
			decision.Stops[i] = schema.StopBudget
		}
	}
	decision.Samples = c.worthwhileSamples(func(i int) bool { return wanted[i] > 0 }, settings)
	c.bringBaselines(decision.Stops)
	return decision
}

// bringBaselines has a baseline take part whenever one of its peers does.
func (c Case) bringBaselines(stops []schema.Stop) {
	for i, contender := range c.Contenders {
		if stops[i] == "" {
			stops[contender.Baseline] = ""
		}
	}
}

// SetTime is how long the next set is expected to take. The first includes the pilot.
func (c Case) SetTime() time.Duration {
	if len(c.Walls) == 0 {
		return 0
	}
	return c.Walls[len(c.Walls)-1]
}

func (c Case) affordable(settings schema.Settings) int {
	if len(c.Walls) == 0 {
		return 0
	}
	left := time.Duration(len(c.Contenders)) * settings.Budget
	for _, wall := range c.Walls {
		left -= wall
	}
	return min(settings.MaxProcesses-len(c.Walls), int(left/max(1, c.SetTime())))
}

// wanted is how many more processes each contender needs, by Stein's two-stage rule.
func (c Case) wanted(settings schema.Settings) []int {
	first := max(2, settings.Processes)
	wanted := make([]int, len(c.Contenders))
	for i, contender := range c.Contenders {
		switch {
		case len(contender.TimesNs) < first:
			wanted[i] = max(wanted[i], 1)
		case !c.isBaseline(i):
			excess := 100 * c.estimate(i, first).HalfWidth() / settings.TargetWidthPct
			needed := max(first, int(math.Ceil(min(float64(first)*excess*excess, float64(settings.MaxProcesses)+1))))
			if needed < settings.MaxProcesses {
				needed = min(needed+extraSets, settings.MaxProcesses)
			}
			wanted[i] = needed - len(contender.TimesNs)
			wanted[contender.Baseline] = max(wanted[contender.Baseline], wanted[i])
		}
	}
	return wanted
}

func (c Case) isBaseline(i int) bool {
	for j, other := range c.Contenders {
		if j != i && other.Baseline == i {
			return true
		}
	}
	return false
}

// estimate is the logarithm of a contender's ratio over the first sets, or of its time if it has no ratio.
func (c Case) estimate(i, sets int) stats.Estimate {
	own, baseline := c.Contenders[i].TimesNs[:sets], c.Contenders[c.Contenders[i].Baseline].TimesNs
	if c.Contenders[i].Baseline == i || len(baseline) < sets {
		baseline = slices.Repeat([]float64{1}, sets)
	}
	if slices.Min(own) <= 0 || slices.Min(baseline) <= 0 {
		return stats.Estimate{DF: 1} // Times of zero have no relative spread to reduce.
	}
	return stats.PairedLogRatio(own, baseline[:sets])
}

// leftBehind says whether the machine changed speed in sets that a contender sat out.
// Its ratio would still be right, but its time would no longer fit its baseline's.
func (c Case) leftBehind(i int) bool {
	baseline := c.Contenders[c.Contenders[i].Baseline]
	var shared stats.Moments
	for j, process := range baseline.Processes {
		if slices.ContainsFunc(c.Contenders[i].Processes, func(own schema.Process) bool { return own.Set == process.Set }) {
			shared.Add(baseline.TimesNs[j], 1)
		}
	}
	return math.Abs(shared.Mean/stats.Mean(baseline.TimesNs).Value-1) > leastShare
}
