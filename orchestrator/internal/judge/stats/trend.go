package stats

import (
	"cmp"
	"math"
)

// Trend is the Mann-Kendall statistic. The trends of independent series add up.
type Trend struct{ S, Variance float64 }

// MannKendall tests a series for a monotonic trend, allowing for ties. Its cost
// is quadratic, so Thin a long series first.
func MannKendall(series []float64) Trend {
	spread := func(n float64) float64 { return n * (n - 1) * (2*n + 5) / 18 }
	trend := Trend{Variance: spread(float64(len(series)))}
	ties := map[float64]float64{}
	for i, earlier := range series {
		ties[earlier]++
		for _, later := range series[i+1:] {
			trend.S += float64(cmp.Compare(later, earlier))
		}
	}
	for _, count := range ties {
		trend.Variance -= spread(count)
	}
	return trend
}

// Z is the normal score, with the continuity correction.
func (t Trend) Z() float64 {
	if t.S == 0 {
		return 0
	}
	return (t.S - math.Copysign(1, t.S)) / math.Sqrt(t.Variance)
}

// P is the two-sided p-value.
func (t Trend) P() float64 { return math.Erfc(math.Abs(t.Z()) / math.Sqrt2) }

// SenSlope is the median change per step over all pairs of at least two values.
func SenSlope(series []float64) float64 {
	slopes := make([]float64, 0, len(series)*(len(series)-1)/2)
	for i, earlier := range series {
		for gap, later := range series[i+1:] {
			slopes = append(slopes, (later-earlier)/float64(gap+1))
		}
	}
	return Median(slopes)
}

// Thin returns the medians of at most limit consecutive blocks.
func Thin(series []float64, limit int) []float64 {
	if len(series) <= limit {
		return series
	}
	medians := make([]float64, limit)
	for block := range medians {
		medians[block] = Median(series[block*len(series)/limit : (block+1)*len(series)/limit])
	}
	return medians
}
