package usage

import (
	"testing"

	"github.com/orchestrate/orchestrate/adapters/proc/limits"
)

func TestAContainersLimitsAreItsMachine(t *testing.T) {
	own := limits.Own
	defer func() { limits.Own = own }()
	limits.Own = func() limits.Limits { return limits.Limits{Known: true, CPUs: 0.5, MemoryBytes: 64 << 20} }
	if machine := Machine(); machine.Cores != 1 || machine.MemoryBytes != 64<<20 {
		t.Errorf("got %+v, want 1 core and 64 MiB", machine)
	}
}
