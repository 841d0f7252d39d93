// Package kernel reads what Linux counts for a process: files under /proc and
// performance counters. Both the monitor and the command adapter use it. It is
// not an API.
package kernel

import "errors"

// ErrNoOtherBytes is the reason that other_bytes is unknown outside Windows.
var ErrNoOtherBytes = errors.New("only Windows counts I/O that is neither a read nor a write")

// Counts are cycles and instructions, in user mode.
type Counts struct{ Cycles, Instructions float64 }
