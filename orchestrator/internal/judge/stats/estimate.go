package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Alpha is the error rate of every interval and test.
const Alpha = 0.05

// Estimate is a value with its uncertainty. Without a degree of freedom the
// uncertainty is unknown.
type Estimate struct {
	Value, StdErr, DF float64
}

// HasSpread reports whether there is an interval.
func (e Estimate) HasSpread() bool { return e.DF > 0 }

// HalfWidth is the distance from Value to each end of the Student-t interval.
func (e Estimate) HalfWidth() float64 { return e.StdErr * studentsT(e.DF).Quantile(1-Alpha/2) }

// P is the two-sided p-value of the hypothesis that the true value is 0.
func (e Estimate) P() float64 {
	if e.Value == 0 {
		return 1
	}
	if e.StdErr == 0 {
		return 0
	}
	return 2 * studentsT(e.DF).CDF(-math.Abs(e.Value)/e.StdErr)
}

func studentsT(df float64) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: df} }

// Mean estimates the mean of independent values.
func Mean(values []float64) Estimate { return MomentsOf(values, nil).Estimate() }

// Estimate is the Mean of the values that were added.
func (m Moments) Estimate() Estimate {
	if m.Count < 2 {
		return Estimate{Value: m.Mean}
	}
	return Estimate{m.Mean, m.StdDev() / math.Sqrt(m.Count), m.Count - 1}
}

// Rate estimates Σ totals / Σ sizes from independent units of unequal size. With
// equal sizes it is the Mean of the units' own rates.
func Rate(totals, sizes, weights []float64) Estimate {
	var count, total, size, squares float64
	for i := range totals {
		weight := weightAt(weights, i)
		count += weight
		total += weight * totals[i]
		size += weight * sizes[i]
	}
	rate := total / size
	if count < 2 {
		return Estimate{Value: rate}
	}
	for i := range totals {
		residual := totals[i] - rate*sizes[i]
		squares += weightAt(weights, i) * residual * residual
	}
	return Estimate{rate, math.Sqrt(squares*count/(count-1)) / size, count - 1}
}

// PairedLogRatio estimates log(mean a / mean b), where a[i] and b[i] were measured
// together. Whatever scales both members of a pair alike cancels.
func PairedLogRatio(a, b []float64) Estimate {
	meanA, meanB := MomentsOf(a, nil).Mean, MomentsOf(b, nil).Mean
	differences := make([]float64, len(a))
	for i := range a {
		differences[i] = a[i]/meanA - b[i]/meanB
	}
	estimate := Mean(differences)
	estimate.Value = math.Log(meanA / meanB)
	return estimate
}

// LogRatio estimates log(a / b) for independent estimates.
func LogRatio(a, b Estimate) Estimate {
	estimate := sum([]Estimate{{0, a.StdErr / a.Value, a.DF}, {0, b.StdErr / b.Value, b.DF}})
	estimate.Value = math.Log(a.Value / b.Value)
	return estimate
}

// Average estimates the mean of independent estimates.
func Average(terms []Estimate) Estimate {
	total, count := sum(terms), float64(len(terms))
	return Estimate{total.Value / count, total.StdErr / count, total.DF}
}

// sum takes its degrees of freedom from the Welch–Satterthwaite equation.
func sum(terms []Estimate) Estimate {
	var value, variance, uncertainty float64
	leastDF := math.Inf(1)
	for _, term := range terms {
		value += term.Value
		variance += term.StdErr * term.StdErr
		uncertainty += math.Pow(term.StdErr, 4) / term.DF
		leastDF = min(leastDF, term.DF)
	}
	switch {
	case leastDF == 0:
		return Estimate{Value: value}
	case uncertainty == 0:
		return Estimate{Value: value, DF: leastDF}
	}
	return Estimate{value, math.Sqrt(variance), variance * variance / uncertainty}
}

// Holm corrects p-values so that the chance of any false finding stays at Alpha.
func Holm(p []float64) []float64 {
	order := ascending(p)
	corrected := make([]float64, len(p))
	floor := 0.0
	for rank, i := range order {
		floor = max(floor, min(1, float64(len(p)-rank)*p[i]))
		corrected[i] = floor
	}
	return corrected
}

// BenjaminiHochberg corrects p-values so that false findings are on average at most Alpha of all findings.
func BenjaminiHochberg(p []float64) []float64 {
	corrected := make([]float64, len(p))
	ceiling := 1.0
	for rank, i := range slices.Backward(ascending(p)) {
		ceiling = min(ceiling, p[i]*float64(len(p))/float64(rank+1))
		corrected[i] = ceiling
	}
	return corrected
}

// ascending gives the indexes of the values, smallest first.
func ascending(values []float64) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	return order
}
