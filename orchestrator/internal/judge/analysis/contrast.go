package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// Contrast is what one measure of two results says of them. Comparisons, geometric
// means, rankings, scaling and the gate are all views of it.
type Contrast struct {
	Measure schema.Measure
	// Estimate is of the ratio's logarithm. Where only one side is zero, Ratio is 0
	// and the estimate is of the difference.
	stats.Estimate
	Ratio float64
	// Repeated is true if both sides have several processes. Otherwise the spread is
	// only that of samples, and decides nothing.
	Repeated bool
	// Withheld is the code of the warning for which no verdict may be given.
	Withheld string

	// verdict allows for the number of comparisons, so only their family can set it.
	verdict schema.Verdict
	// oneOfMany is true of a service's figures beside time, which are all shown together.
	oneOfMany bool
}

// P allows for the other figures of the same two results.
func (c Contrast) P() float64 {
	if c.oneOfMany {
		return min(1, serviceFigures*c.Estimate.P())
	}
	return c.Estimate.P()
}

// ContrastOf sets a result against another, from their samples: neither need be analysed.
// It is false if either lacks the measure.
func ContrastOf(result, baseline *schema.Result, measure schema.Measure) (Contrast, bool) {
	own, other := read(result, orTime(measure)), read(baseline, orTime(measure))
	if own == nil || other == nil || !own.comparable() || !other.comparable() {
		return Contrast{}, false
	}
	return own.against(other), true
}

// roundingError is a log ratio that only arithmetic made. Without any spread it would pass a test.
const roundingError = 1e-12

func (r *reading) against(other *reading) Contrast {
	c := Contrast{Measure: r.measure, Repeated: len(r.values) > 1 && len(other.values) > 1, Withheld: withheld(r, other)}
	c.oneOfMany = isService(r.Processes) && r.measure != schema.MeasureTime && r.measure != schema.MeasureCPU && !r.launched
	switch {
	case r.isZero() && other.isZero():
		c.Ratio, c.DF = 1, min(r.mean.DF, other.mean.DF)
	case r.isZero():
		c.Estimate = other.mean
		c.Value = -c.Value
	case other.isZero():
		c.Estimate = r.mean
	default:
		c.Estimate, c.Ratio = stats.LogRatio(r.mean, other.mean), r.mean.Value/other.mean.Value
		if own, others := r.inSharedSets(other); len(own) > 1 {
			c.Estimate = stats.PairedLogRatio(own, others)
			if !slices.Equal(r.sets, other.sets) {
				c.Ratio = math.Exp(c.Value)
			}
		}
		if math.Abs(c.Value) < roundingError {
			c.Value = 0
		}
	}
	return c
}

var opposites = map[schema.Verdict]schema.Verdict{schema.VerdictFaster: schema.VerdictSlower, schema.VerdictSlower: schema.VerdictFaster}

func opposite(verdict schema.Verdict) schema.Verdict { return cmp.Or(opposites[verdict], verdict) }

// reversed is the same contrast, seen from the other side.
func (c Contrast) reversed() Contrast {
	if c.Value, c.verdict = -c.Value, opposite(c.verdict); c.Ratio > 0 {
		c.Ratio = 1 / c.Ratio
	}
	return c
}

// Interval is that of the ratio, at 95%. It is nil without a ratio or a spread.
func (c Contrast) Interval() *schema.Interval {
	if c.Ratio == 0 || !c.HasSpread() {
		return nil
	}
	half := c.HalfWidth()
	return &schema.Interval{Low: math.Exp(c.Value - half), High: math.Exp(c.Value + half)}
}

// betweenProcesses forgets a spread that is only one of samples.
func (c Contrast) betweenProcesses() Contrast {
	if !c.Repeated {
		c.Estimate = stats.Estimate{Value: c.Value}
	}
	return c
}

// meanOf is the geometric mean of some contrasts. It has no ratio if one of them has none:
// leaving out a benchmark on which one side allocates nothing would hide its best result.
func meanOf(contrasts []Contrast) Contrast {
	mean := Contrast{Measure: contrasts[0].Measure}
	terms := make([]stats.Estimate, len(contrasts))
	for i, c := range contrasts {
		if c.Ratio == 0 {
			return mean
		}
		terms[i] = c.betweenProcesses().Estimate
	}
	if mean.Estimate = stats.Average(terms); math.Abs(mean.Value) < roundingError {
		mean.Value = 0
	}
	mean.Ratio, mean.Repeated = math.Exp(mean.Value), mean.HasSpread()
	return mean
}

// inSharedSets pairs the values that were measured together. Sets rise.
func (r *reading) inSharedSets(other *reading) (own, others []float64) {
	if weaker(r.Design, other.Design) == schema.DesignImported || r.launched != other.launched {
		return nil, nil
	}
	for i, j := 0, 0; i < len(r.sets) && j < len(other.sets); {
		order := cmp.Compare(r.sets[i], other.sets[j])
		if order == 0 {
			own, others = append(own, r.values[i]), append(others, other.values[j])
		}
		if order <= 0 {
			i++
		}
		if order >= 0 {
			j++
		}
	}
	if !(slices.Max(append(own, 0)) > 0 && slices.Max(append(others, 0)) > 0) {
		return nil, nil
	}
	return own, others
}

func weaker(a, b schema.Design) schema.Design {
	strongestFirst := []schema.Design{schema.DesignPaired, schema.DesignInterleaved}
	if !slices.Contains(strongestFirst, a) || !slices.Contains(strongestFirst, b) {
		return schema.DesignImported
	}
	return strongestFirst[max(slices.Index(strongestFirst, a), slices.Index(strongestFirst, b))]
}
