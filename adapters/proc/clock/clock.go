// Package clock times short spans. It is not an API.
//
// On Windows time.Now moves in steps of 0.5 to 16 ms, which is longer than many
// a launch. The performance counter moves in steps of 100 ns or less.
package clock

import "time"

// Start returns a function that tells how long ago Start was called.
func Start() (elapsed func() time.Duration) {
	started := now()
	return func() time.Duration { return now() - started }
}
