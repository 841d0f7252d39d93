package benchmarks

// Sieve counts the primes up to n.
func Sieve(n int) int {
	composite := make([]bool, n+1)
	primes := 0
	for i := 2; i <= n; i++ {
		if composite[i] {
			continue
		}
		primes++
		for multiple := i + i; multiple <= n; multiple += i {
			composite[multiple] = true
		}
	}
	return primes
}
