package stats

import (
	"math"
	"slices"
	"sort"
)

// Sorted answers questions about ranks. It must hold at least one value.
type Sorted struct {
	values, weights []float64
	// ranks[i] is the last rank, from 1, that values[i] occupies.
	ranks []float64
}

// Sort copies and orders the values.
func Sort(values, weights []float64) Sorted {
	s := Sorted{values: slices.Clone(values)}
	if weights == nil {
		slices.Sort(s.values)
		return s
	}
	s.weights, s.ranks = make([]float64, len(values)), make([]float64, len(values))
	rank := 0.0
	for i, from := range ascending(values) {
		rank += weights[from]
		s.values[i], s.weights[i], s.ranks[i] = values[from], weights[from], rank
	}
	return s
}

// Median is a shorthand for unweighted values.
func Median(values []float64) float64 { return Sort(values, nil).Median() }

// Count is the sum of the weights.
func (s Sorted) Count() float64 {
	if s.ranks == nil {
		return float64(len(s.values))
	}
	return s.ranks[len(s.ranks)-1]
}

// Min is the smallest value.
func (s Sorted) Min() float64 { return s.at(1) }

// Max is the largest value.
func (s Sorted) Max() float64 { return s.at(s.Count()) }

// Median is the middle value, or the mean of the middle two.
func (s Sorted) Median() float64 { return s.interpolated(0.5) }

// NearestRank is the smallest value that at least perMille thousandths of the
// values do not exceed. Whole numbers keep 95% of 20 from rounding up to rank 20.
func (s Sorted) NearestRank(perMille int) float64 {
	return s.at(max(1, math.Ceil(s.Count()*float64(perMille)/1000)))
}

// MAD is the median distance from the median.
func (s Sorted) MAD() float64 {
	median := s.Median()
	distances := make([]float64, len(s.values))
	for i, value := range s.values {
		distances[i] = math.Abs(value - median)
	}
	return Sort(distances, s.weights).Median()
}

// interpolated is the quantile that R, NumPy and spreadsheets give by default.
func (s Sorted) interpolated(fraction float64) float64 {
	rank, part := math.Modf(1 + fraction*(s.Count()-1))
	if part == 0 {
		return s.at(rank)
	}
	return s.at(rank) + part*(s.at(rank+1)-s.at(rank))
}

func (s Sorted) at(rank float64) float64 { return s.values[s.index(rank)] }

func (s Sorted) index(rank float64) int {
	if s.ranks == nil {
		return int(rank) - 1
	}
	return min(sort.SearchFloat64s(s.ranks, rank), len(s.values)-1)
}
