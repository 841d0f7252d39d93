//go:build !linux

package profiler

import "context"

// hasten leaves Go's own 100 samples a second: only Linux can signal one thread.
func hasten(context.Context, int) (stop func()) { return func() {} }
