package gate

import (
	"fmt"
	"math"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// falseAlarmRate is the most that unchanged code may fail: one run in 50.
const falseAlarmRate = 0.02

// ruling decides the slowdowns of one report. Without a Rule, the comparison's own
// interval does.
//
// Whoever looks after every set and stops at the first clear answer will get one by
// chance, and sooner with many benchmarks. So each look has a wider interval, and a
// failure must also show, at a rate shared among all looks and benchmarks, that the
// code is slower at all. Asking that rate of the limit itself would take several
// times as many processes to catch a real slowdown.
type ruling struct {
	*schema.Rule
	slowdowns int
}

func countSlowdowns(contenders []contender, thresholds []located) (slowdowns int) {
	for _, c := range contenders {
		for _, index := range c.thresholds {
			slowdowns += count(thresholds[index].Limit == schema.LimitSlowdown)
		}
	}
	return slowdowns
}

// decideSlowdown fills in the change in time from the earlier revision, in percent.
func (r ruling) decideSlowdown(d *schema.Decision, c contender) {
	comparison := c.Comparison
	low, high, beyondChance := comparison.Interval.Low, comparison.Interval.High, true
	if r.Rule != nil {
		change := stats.LogRatioOf(comparison.Ratio, high, float64(min(len(c.Processes), len(c.old.Processes))-1))
		half := change.HalfWidthAt(stats.AlphaPerLook(r.Looks))
		low, high = math.Exp(change.Value-half), math.Exp(change.Value+half)
		beyondChance = change.P()/2 < r.FalseAlarmRate/float64(r.Looks*r.slowdowns)
	}
	percent := func(ratio float64) float64 { return min((ratio-1)*100, math.MaxFloat64) }
	d.Measured, d.Interval = percent(comparison.Ratio), &schema.Interval{Low: percent(low), High: percent(high)}
	d.Margin, d.Outcome = d.Ceiling-d.Measured, schema.OutcomeInconclusive
	switch {
	case r.distrust(c) != "":
		d.Advice = r.distrust(c)
	case d.Interval.High <= d.Ceiling:
		d.Outcome = schema.OutcomePass
	case d.Interval.Low > d.Ceiling && beyondChance:
		d.Outcome = schema.OutcomeFail
	case d.Interval.Low > d.Ceiling:
		d.Advice = "so few processes could show this by chance; " + r.remedy(c)
	default:
		d.Advice = r.remedy(c)
	}
}

// distrust says why no interval can decide a slowdown.
func (r ruling) distrust(c contender) string {
	switch {
	case c.Comparison.Withheld != "":
		return "its times cannot be trusted; see the warning " + c.Comparison.Withheld
	case r.Rule != nil && c.Design != c.old.Design:
		return "only one side could take turns, so the two were not timed alike; native: true gives both the harness's own loop"
	}
	return ""
}

// remedy says what ended the measuring of an undecided slowdown.
func (r ruling) remedy(c contender) string {
	switch {
	case r.Rule == nil:
		return "more processes may decide it; run --against with a limit measures until they do"
	case r.Looks == 1:
		return "the number of processes was fixed; raise --processes, or leave it out to measure until it is decided"
	case len(c.Processes) >= r.MaxProcesses:
		return fmt.Sprintf("%d processes a side did not decide it; the change is close to the limit, or the machine is too noisy", r.MaxProcesses)
	}
	return fmt.Sprintf("%v of measuring did not decide it; raise --gate-budget, or use a quieter machine", r.Budget)
}
