package validate

import (
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

const errorRate = 0.05

// estimate is a value and the variance of its error. With no degree of freedom
// that variance is unknown.
type estimate struct{ value, variance, freedom float64 }

// bounds is the 95% interval with end applied to each end, or nil.
func (e estimate) bounds(end func(float64) float64) *schema.Interval {
	if e.freedom == 0 {
		return nil
	}
	reach := criticalT(errorRate, e.freedom) * math.Sqrt(e.variance)
	return &schema.Interval{Low: end(e.value - reach), High: end(e.value + reach)}
}

func notNegative(x float64) float64 { return max(x, 0) }

// pValue tests whether the true value is 0.
func (e estimate) pValue() float64 {
	if e.value == 0 {
		return 1
	}
	return tails(e.value/math.Sqrt(e.variance), e.freedom)
}

// add sums independent estimates, with Satterthwaite's degrees of freedom.
func add(terms ...estimate) estimate {
	var sum estimate
	fewest := terms[0].freedom
	for _, term := range terms {
		sum.value, sum.variance, fewest = sum.value+term.value, sum.variance+term.variance, min(fewest, term.freedom)
	}
	if sum.freedom = fewest; fewest == 0 || sum.variance == 0 {
		return sum
	}
	reciprocal := 0.0
	for _, term := range terms {
		share := term.variance / sum.variance
		reciprocal += share * share / term.freedom
	}
	sum.freedom = 1 / reciprocal
	return sum
}

// criticalT bisects for the t that leaves a rate of at most errorRate in the two tails.
func criticalT(rate, freedom float64) float64 {
	low, high := 1.9, 1/rate // below that of endless degrees of freedom, and above that of one
	for range 60 {
		if middle := (low + high) / 2; tails(middle, freedom) > rate {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// tails is the chance that Student's t lies further from 0 than t does: the
// regularised incomplete beta function of freedom/(freedom+t²).
func tails(t, freedom float64) float64 {
	if math.IsInf(t*t, 0) {
		return 0
	}
	a, b := freedom/2, 0.5
	x, rest := freedom/(freedom+t*t), t*t/(freedom+t*t)
	logGamma := func(z float64) float64 { value, _ := math.Lgamma(z); return value }
	front := math.Exp(logGamma(a+b) - logGamma(a) - logGamma(b) - a*math.Log1p(t*t/freedom) + b*math.Log(rest))
	if x < (a+1)/(a+b+2) {
		return front / a / betaFraction(a, b, x)
	}
	return 1 - front/b/betaFraction(b, a, rest)
}

// betaFraction is the continued fraction 1 + d₁/(1 + d₂/(1 + …)) of the incomplete
// beta function, evaluated by Lentz's method.
func betaFraction(a, b, x float64) float64 {
	value, upper, lower := 1.0, 1.0, 0.0
	for step := 1; step < 10000; step++ {
		m, n := float64(step/2), float64(step)
		term := m * (b - m)
		if step%2 == 1 {
			term = -(a + m) * (a + b + m)
		}
		term *= x / ((a + n - 1) * (a + n))
		upper, lower = 1+term/upper, 1/(1+term*lower)
		value *= upper * lower
		if step%2 == 1 && math.Abs(upper*lower-1) < 1e-15 {
			break
		}
	}
	return value
}
