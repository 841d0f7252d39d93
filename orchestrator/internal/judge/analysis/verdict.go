package analysis

import (
	"fmt"
	"math"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// Fewer processes say too little of the spread, and more are not useful advice.
const leastProcessesAdvised, mostProcessesAdvised = 5, 200

const launchAdvice = "these are only the launches of the timed processes; run with --metric startup, which makes enough of them to decide"

// decide gives verdicts, treating all the comparisons of a report as one family.
func decide(compared []*reading, settings schema.Settings) {
	var tested []*reading
	var p []float64
	for _, c := range compared {
		c.comparison.Verdict, c.contrast.verdict = schema.VerdictUnclear, schema.VerdictUnclear
		if c.comparison.Withheld != "" {
			continue
		}
		if c.comparison.P == nil {
			c.comparison.Advice = "one process cannot show how processes differ; measure several on each side (--processes 5, or more forks, launches or runs)"
			if c.measure.AtStartup() && !c.launched {
				c.comparison.Advice = launchAdvice
			}
			continue
		}
		tested, p = append(tested, c), append(p, *c.comparison.P)
	}
	holm, adjusted := stats.Holm(p), correct(p, settings)
	undecided := 0
	for i, c := range tested {
		if c.comparison.HolmP = &holm[i]; settings.Correction != "" {
			c.comparison.AdjustedP = new(adjusted[i])
		}
		c.contrast.verdict = c.contrast.judge(adjusted[i], settings)
		c.comparison.Verdict = c.contrast.verdict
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
		if c.comparison.Verdict == schema.VerdictUnclear {
			c.comparison.Advice = c.whatItWouldTake(settings, penalty)
		}
	}
}

func correct(p []float64, settings schema.Settings) []float64 {
	if settings.Correction == schema.CorrectionBH {
		return stats.BenjaminiHochberg(p)
	}
	return stats.Holm(p)
}

func (c Contrast) judge(adjustedP float64, settings schema.Settings) schema.Verdict {
	switch interval, margin := c.Interval(), settings.MarginPct/100; {
	case interval != nil && interval.Low >= 1-margin && interval.High <= 1+margin:
		return schema.VerdictSame
	case adjustedP >= stats.Alpha:
		return schema.VerdictUnclear
	case c.Value < 0 != yardsticks[c.Measure].moreIsBetter:
		return schema.VerdictFaster
	default:
		return schema.VerdictSlower
	}
}

// whatItWouldTake finds how many processes would give a verdict if the ratio and
// its spread stayed as they are.
func (r *reading) whatItWouldTake(settings schema.Settings, penalty float64) string {
	if r.measure.AtStartup() && !r.launched {
		return launchAdvice
	}
	have := len(r.values)
	for processes := max(have+1, leastProcessesAdvised); !r.launched && processes <= mostProcessesAdvised; processes += 1 + processes/8 {
		growth := float64(processes) / float64(have)
		then := r.contrast
		then.StdErr, then.DF = then.StdErr/math.Sqrt(growth), then.DF*float64(processes-1)/float64(have-1)
		if then.judge(then.P()*penalty, settings) != schema.VerdictUnclear {
			return fmt.Sprintf("about %d processes a side, not %d, should decide it (--processes %d)", processes, have, processes)
		}
	}
	return "any difference is small beside the noise; use a quieter machine, or a wider margin_pct"
}
