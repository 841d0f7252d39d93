package gate

import (
	"errors"
	"math"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// allocation is one way to count what a call allocates.
type allocation struct {
	measure schema.Measure
	of      schema.Population
	// one is the size of a small allocation. Growth from less counts as from that, so that it
	// has a percentage. Growth by less than half of it is the runtime's own, and is none.
	one float64
}

var allocations = []allocation{{schema.MeasureAllocs, schema.OfAllocations, 1}, {schema.MeasureAlloc, schema.OfAllocatedBytes, 16}}

// decideGrowth goes by the number of allocations or by their bytes, whichever fares worse.
func (r ruling) decideGrowth(d *schema.Decision, c contender) error {
	badness := map[schema.Outcome]int{schema.OutcomePass: 1, schema.OutcomeInconclusive: 2, schema.OutcomeFail: 3}
	for _, a := range allocations {
		if change, known := analysis.ContrastOf(c.Result, c.old, a.measure); known {
			if next := r.growth(*d, c, a, change); badness[next.Outcome] > badness[d.Outcome] {
				*d = next
			}
		}
	}
	if d.Outcome == "" {
		return errors.New("its allocations were not measured on both sides; narrow the limit to other runtimes, or set it to none for this one")
	}
	return nil
}

func (r ruling) growth(d schema.Decision, c contender, a allocation, change analysis.Contrast) schema.Decision {
	before := stats.Mean(analysis.ProcessValues(c.old.Processes, a.measure)).Value
	percent := func(offset float64) float64 {
		rise := change.Value + offset
		if change.Ratio > 0 {
			rise = before * math.Expm1(rise)
		}
		if math.Abs(rise) < a.one/2 {
			return 0
		}
		return min(100*rise/max(before, a.one), math.MaxFloat64)
	}
	usual := change.HalfWidth()
	d.Of, d.Measured, d.Interval = a.of, percent(0), &schema.Interval{Low: percent(-usual), High: percent(usual)}
	doubt, sure := r.strictly(change.Estimate)
	d.Margin, d.Outcome, d.Advice = d.Ceiling-d.Measured, schema.OutcomeInconclusive, ""
	switch {
	case change.Withheld != "":
		d.Advice = "its figures cannot be trusted; see the warning " + change.Withheld
	case d.Interval.High <= d.Ceiling:
		d.Outcome = schema.OutcomePass
	case percent(-doubt) > d.Ceiling && sure:
		if d.Outcome = schema.OutcomeFail; before < a.one/2 {
			d.Advice = "it allocated next to nothing before, so its growth counts from one small allocation"
		}
	default:
		d.Advice = r.remedy(c)
	}
	return d
}
