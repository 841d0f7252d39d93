package benchmarks

// Fannkuch takes every order of n pancakes and flips the top ones, as many as
// the topmost says, until the smallest is on top. It returns 100 times the
// alternating sum of the flips, plus the most flips that any order took.
func Fannkuch(n int) int {
	order, stack, turns := make([]int32, n), make([]int32, n), make([]int32, n)
	for i := range order {
		order[i] = int32(i)
	}
	checksum, most := 0, 0
	for sign := 1; ; sign = -sign {
		copy(stack, order)
		flips := countFlips(stack)
		checksum += sign * flips
		most = max(most, flips)
		if !nextOrder(order, turns) {
			return 100*checksum + most
		}
	}
}

func countFlips(stack []int32) int {
	flips := 0
	for ; stack[0] != 0; flips++ {
		for low, high := 0, int(stack[0]); low < high; low, high = low+1, high-1 {
			stack[low], stack[high] = stack[high], stack[low]
		}
	}
	return flips
}

// nextOrder rotates ever longer prefixes, like the wheels of an odometer.
func nextOrder(order, turns []int32) bool {
	for end := 1; end < len(order); end++ {
		top := order[0]
		for i := range end {
			order[i] = order[i+1]
		}
		order[end] = top
		if turns[end]++; int(turns[end]) <= end {
			return true
		}
		turns[end] = 0
	}
	return false
}
