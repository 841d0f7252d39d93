package benchmarks

// KeyCounts counts n pseudo-random keys in a map that grows as it goes, then
// looks up every possible key. It returns the sum of key * count * count.
func KeyCounts(n int) int {
	const keys = 2048
	counts := map[int32]int32{}
	seed := int32(1)
	for range n {
		seed = (seed*25173 + 13849) & 0xffff
		counts[seed>>5]++
	}
	sum := 0
	for key := range int32(keys) {
		count := counts[key]
		sum += int(key * count * count)
	}
	return sum
}
