// Package sieve has an ordinary Go benchmark, which knows nothing of orchestrate.
package sieve

import (
	"fmt"
	"testing"
)

func BenchmarkSieve(b *testing.B) {
	for _, n := range []int{5000, 50000} {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			for b.Loop() {
				countPrimes(n)
			}
		})
	}
}

func countPrimes(n int) int {
	composite := make([]bool, n+1)
	primes := 0
	for i := 2; i <= n; i++ {
		if !composite[i] {
			primes++
			for multiple := i * i; multiple <= n; multiple += i {
				composite[multiple] = true
			}
		}
	}
	return primes
}
