//go:build !linux

package monitor

import "github.com/orchestrate/orchestrate/adapters"

// WatchStarvation returns process as it is: only Linux tells how long a thread
// waited for a CPU.
func WatchStarvation(process adapters.Process) adapters.Process { return process }
