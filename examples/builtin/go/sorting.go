package benchmarks

import "slices"

// Unsorted makes n pseudo-random numbers.
func Unsorted(n int) []int32 {
	numbers := make([]int32, n)
	seed := int32(1)
	for i := range numbers {
		seed = (seed*25173 + 13849) & 0xffff
		numbers[i] = seed
	}
	return numbers
}

// Sort sorts a copy with the standard library, and returns the sum of rank * number.
func Sort(numbers []int32) int64 {
	sorted := slices.Clone(numbers)
	slices.Sort(sorted)
	var sum int64
	for rank, number := range sorted {
		sum += int64(rank) * int64(number)
	}
	return sum
}
