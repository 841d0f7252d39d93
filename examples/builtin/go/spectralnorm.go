package benchmarks

import (
	"math"
	"slices"
)

// SpectralNorm finds the largest singular value of an n by n matrix, by twenty
// steps of the power method.
func SpectralNorm(n int) float64 {
	current := slices.Repeat([]float64{1}, n)
	previous, scratch := make([]float64, n), make([]float64, n)
	for range 20 {
		previous, current = current, previous
		multiply(previous, scratch, false)
		multiply(scratch, current, true)
	}
	var along, length float64
	for i := range n {
		along += current[i] * previous[i]
		length += previous[i] * previous[i]
	}
	return math.Sqrt(along / length)
}

func multiply(vector, product []float64, transposed bool) {
	for i := range product {
		sum := 0.0
		for j, value := range vector {
			row := i
			if transposed {
				row = j
			}
			sum += value / float64((i+j)*(i+j+1)>>1+row+1)
		}
		product[i] = sum
	}
}
