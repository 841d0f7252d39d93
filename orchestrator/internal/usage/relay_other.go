//go:build !linux

package usage

import "github.com/orchestrate/orchestrate/adapters"

// Relay does nothing here: only Linux tells where a thread ran and how long it waited.
type Relay struct{}

// Join returns process as it is.
func (*Relay) Join(process adapters.Process) adapters.Process { return process }
