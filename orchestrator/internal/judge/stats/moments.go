// Package stats holds the arithmetic, as pure functions that never change their
// input and know nothing of benchmarks.
//
// Where a function takes weights, a weight says how often its value occurred,
// and nil means once each.
package stats

import "math"

// Moments accumulates a mean and variance by Welford's method, which stays
// accurate when the spread is tiny beside the mean.
type Moments struct {
	Count, Mean float64
	squares     float64
}

// MomentsOf accumulates all the values.
func MomentsOf(values, weights []float64) Moments {
	var m Moments
	for i, value := range values {
		m.Add(value, weightAt(weights, i))
	}
	return m
}

// Add counts value weight times.
func (m *Moments) Add(value, weight float64) {
	if weight == 0 {
		return
	}
	m.Count += weight
	offset := value - m.Mean
	m.Mean += offset * (weight / m.Count)
	m.squares += weight * offset * (value - m.Mean)
}

// Variance divides by N−1. It is NaN for fewer than two values.
func (m Moments) Variance() float64 {
	if m.Count < 2 {
		return math.NaN()
	}
	return m.squares / (m.Count - 1)
}

// StdDev is the square root of Variance.
func (m Moments) StdDev() float64 { return math.Sqrt(m.Variance()) }

// CVPct is the standard deviation as a percentage of the mean.
func (m Moments) CVPct() float64 { return 100 * m.StdDev() / m.Mean }

func weightAt(weights []float64, i int) float64 {
	if weights == nil {
		return 1
	}
	return weights[i]
}
