package analysis

import (
	"fmt"
	"math"

	"github.com/orchestrate/orchestrate/orchestrator/internal/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// Fewer processes say too little of the spread, and more are not useful advice.
const leastProcessesAdvised, mostProcessesAdvised = 5, 200

// decide gives verdicts, treating all the comparisons of a report as one family.
func decide(compared []*contender, settings schema.Settings) {
	var tested []*contender
	var p []float64
	for _, c := range compared {
		c.Comparison.Verdict = schema.VerdictUnclear
		if c.Comparison.Withheld != "" {
			continue
		}
		if c.Comparison.P == nil {
			c.Comparison.Advice = "one process cannot show how processes differ; measure several on each side (--processes 5, or more forks, launches or runs)"
			continue
		}
		tested, p = append(tested, c), append(p, *c.Comparison.P)
	}
	margin := settings.MarginPct / 100
	holm := stats.Holm(p)
	adjusted := holm
	if settings.Correction == schema.CorrectionBH {
		adjusted = stats.BenjaminiHochberg(p)
	}
	undecided := 0
	for i, c := range tested {
		if c.Comparison.HolmP = &holm[i]; settings.Correction != "" {
			c.Comparison.AdjustedP = new(adjusted[i])
		}
		c.Comparison.Verdict = verdictOf(c.Comparison, adjusted[i], margin)
		if adjusted[i] >= stats.Alpha {
			undecided++
		}
	}
	// The next p-value to pass is multiplied by this much.
	penalty := float64(undecided)
	if settings.Correction == schema.CorrectionBH {
		penalty = float64(len(tested)) / float64(len(tested)-undecided+1)
	}
	for _, c := range tested {
		if c.Comparison.Verdict == schema.VerdictUnclear {
			c.Comparison.Advice = c.whatItWouldTake(margin, penalty)
		}
	}
}

func verdictOf(comparison *schema.Comparison, adjustedP, margin float64) schema.Verdict {
	switch {
	case withinMargin(comparison.Interval, margin):
		return schema.VerdictSame
	case adjustedP >= stats.Alpha:
		return schema.VerdictUnclear
	case comparison.Ratio < 1:
		return schema.VerdictFaster
	default:
		return schema.VerdictSlower
	}
}

func withinMargin(interval *schema.Interval, margin float64) bool {
	return interval.Low >= 1-margin && interval.High <= 1+margin
}

// whatItWouldTake finds how many processes would give a verdict if the ratio and
// its spread stayed as they are.
func (c *contender) whatItWouldTake(margin, penalty float64) string {
	have := len(c.Processes)
	for processes := max(have+1, leastProcessesAdvised); processes <= mostProcessesAdvised; processes += 1 + processes/8 {
		growth := float64(processes) / float64(have)
		then := stats.Estimate{
			Value:  c.logRatio.Value,
			StdErr: c.logRatio.StdErr / math.Sqrt(growth),
			DF:     c.logRatio.DF * float64(processes-1) / float64(have-1),
		}
		if withinMargin(ratioInterval(then), margin) || then.P()*penalty < stats.Alpha {
			return fmt.Sprintf("about %d processes a side, not %d, should decide it (--processes %d)", processes, have, processes)
		}
	}
	return "any difference is small beside the noise; use a quieter machine, or a wider margin_pct"
}
