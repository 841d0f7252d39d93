package gate

import (
	"fmt"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// falseAlarmRate is the most that unchanged code may fail: one run in 50.
const falseAlarmRate = 0.02

// ruling decides the slowdowns of one report. Without a Rule, the comparison's own
// interval does.
//
// Whoever looks after every set and stops at the first clear answer will get one by
// chance, and sooner with many benchmarks. So a failure needs a wider interval, and
// must also show, at a rate shared among all looks and benchmarks, that the code is
// slower at all. Passing needs only the usual interval: chance then lets through what
// is barely past the limit, but hardly ever twice the limit, in half the processes.
type ruling struct {
	*schema.Rule
	slowdowns int
}

func countSlowdowns(contenders []contender, thresholds []located) (slowdowns int) {
	for _, c := range contenders {
		for _, index := range c.thresholds {
			slowdowns += count(metUnchanged(thresholds[index].Limit))
		}
	}
	return slowdowns
}

// strictly gives the half width that a failure must clear, and whether the change is sure to be one at all.
func (r ruling) strictly(change stats.Estimate) (half float64, sure bool) {
	if r.Rule == nil {
		return change.HalfWidth(), true
	}
	return change.HalfWidthAt(stats.AlphaPerLook(r.Looks)), change.P()/2 < r.FalseAlarmRate/float64(r.Looks*r.slowdowns)
}

// decideSlowdown fills in the change in time from the earlier revision, in percent.
func (r ruling) decideSlowdown(d *schema.Decision, c contender) {
	comparison := c.Comparison
	shown, sure := *comparison.Interval, true
	strict := shown
	if r.Rule != nil {
		change, _ := analysis.ContrastOf(c.Result, c.old, schema.MeasureTime)
		half, changed := r.strictly(change.Estimate)
		if strict = (schema.Interval{Low: math.Exp(change.Value - half), High: math.Exp(change.Value + half)}); !r.PlainPass {
			shown = strict
		}
		laidOutEnough := c.Processes[0].Layout == 0 || len(c.Processes) >= r.LeastLayouts || r.beyondDoubt(c, strict.Low, d.Ceiling)
		sure = laidOutEnough && changed
	}
	percent := func(ratio float64) float64 { return min((ratio-1)*100, math.MaxFloat64) }
	d.Measured, d.Interval = percent(comparison.Ratio), &schema.Interval{Low: percent(shown.Low), High: percent(shown.High)}
	d.Margin, d.Outcome = d.Ceiling-d.Measured, schema.OutcomeInconclusive
	switch doubt := r.distrust(c); {
	case doubt != "" && sure && r.beyondDoubt(c, strict.Low, d.Ceiling):
		d.Outcome, d.Advice = schema.OutcomeFail, doubt+". That cannot explain a slowdown so far past the limit"
	case doubt != "":
		d.Advice = doubt
	case d.Interval.High <= d.Ceiling:
		d.Outcome = schema.OutcomePass
	case percent(strict.Low) > d.Ceiling && sure:
		d.Outcome = schema.OutcomeFail
	case d.Interval.Low > d.Ceiling:
		d.Advice = "so few processes could show this by chance; " + r.remedy(c)
	default:
		d.Advice = r.remedy(c)
	}
}

// distrust says why an interval near the limit cannot decide a slowdown.
func (r ruling) distrust(c contender) string {
	switch {
	case c.Comparison.Withheld != "":
		return "its times cannot be trusted; see the warning " + c.Comparison.Withheld
	case r.Rule != nil && c.Design != c.old.Design:
		return "only one side could take turns, so the two were not timed alike; native: true gives both the harness's own loop"
	}
	return ""
}

// beyondDoubt is true of a ratio that is past the limit whichever way a doubt falls. It never is
// where a time may be too low by any amount, since the old side's could be.
func (r ruling) beyondDoubt(c contender, ratio, ceilingPct float64) bool {
	unbounded := c.Comparison.Withheld == "wall-clock" || c.Comparison.Withheld == "implausible-time" || slices.ContainsFunc(c.old.Notes, func(note schema.Warning) bool { return note.Code == "state-consumed" })
	return r.Rule != nil && r.FarFactor > 0 && !unbounded && ratio > r.FarFactor*(1+ceilingPct/100)
}

// remedy says what ended the measuring of an undecided slowdown.
func (r ruling) remedy(c contender) string {
	switch {
	case r.Rule == nil:
		return "more processes may decide it; run --against with a limit measures until they do"
	case c.Stop == schema.StopTimeLimit:
		return timeLimitAdvice
	case c.Stop == schema.StopDecided:
		return "it was not measured further, since another limit had already failed"
	case r.Looks == 1:
		return "the number of processes was fixed; raise --processes, or leave it out to measure until it is decided"
	case len(c.Processes) >= r.MaxProcesses:
		return fmt.Sprintf("%d processes a side did not decide it; the change is close to the limit, or the machine is too noisy", r.MaxProcesses)
	}
	return fmt.Sprintf("%v of measuring did not decide it; raise --gate-budget, or use a quieter machine", r.Budget)
}

const timeLimitAdvice = "the run's time limit came first; raise --time-limit, or go on with --resume"
