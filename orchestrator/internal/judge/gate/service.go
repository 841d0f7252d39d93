package gate

import (
	"errors"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

// holdCapacity keeps a service from passing on its CPU time alone, since waiting for a lock
// or a database costs none. Where its capacity looks to have fallen past the limit, that decides.
func (r ruling) holdCapacity(d *schema.Decision, c contender) {
	change, known := analysis.ContrastOf(c.old, c.Result, schema.MeasureCapacity)
	percent := func(logRatio float64) float64 { return 100 * math.Expm1(logRatio) }
	if !known || d.Outcome == schema.OutcomeFail || percent(change.Value) <= d.Ceiling || r.distrust(c) != "" ||
		slices.ContainsFunc(c.Warnings, func(w schema.Warning) bool { return w.Code == "generator-bound" }) {
		return
	}
	half, sure := r.strictly(change.Estimate)
	d.Measured, d.Interval = percent(change.Value), &schema.Interval{Low: percent(change.Value - half), High: min(percent(change.Value+half), math.MaxFloat64)}
	d.Margin, d.Outcome, d.Advice = d.Ceiling-d.Measured, schema.OutcomeFail, "this is by its capacity, not its CPU per request"
	if !sure || d.Interval.Low <= d.Ceiling {
		d.Outcome, d.Advice = schema.OutcomeInconclusive, d.Advice+"; "+r.remedy(c)
	}
}

// serviceLatency is what the limits on percentiles mean for a service.
func serviceLatency(result *schema.Result, limit schema.Limit) (float64, error) {
	if latency := analysis.LatencyOf(result, map[schema.Limit]int{schema.LimitP50: 500, schema.LimitP95: 950, schema.LimitP99: 990}[limit]); latency != nil {
		return *latency, nil
	}
	return 0, errors.New("too few of its requests got a good response to tell; see its warnings, or raise --duration")
}
