// Package digits counts the digits of the numbers below n in two ways. It is an
// example, not an API.
package digits

import "strconv"

// Join writes the numbers out, which makes much garbage.
func Join(n int) int {
	text := ""
	for i := range n {
		text += strconv.Itoa(i)
	}
	return len(text)
}

// Count divides, which makes none.
func Count(n int) int {
	digits := 0
	for i := range n {
		for digits++; i >= 10; i /= 10 {
			digits++
		}
	}
	return digits
}
