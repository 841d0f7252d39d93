package usage

import (
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
)

func TestTheBenchmarksShareOfWrites(t *testing.T) {
	var scripted traffic
	for _, step := range []struct {
		name        string
		ops         int64
		total, want float64
	}{
		{"only the reply", 50, 100, 0},
		{"a reply that is not counted yet", 50, 0, 0},
		{"and then is, with the next", 50, 200, 0},
		{"two wake-ups", 50, 116, 0},
		{"one byte in every call", 50, 150, 50},
		{"one block in a million calls", 1e6, 612, 512},
	} {
		if got := scripted.own(Usage{WriteBytes: step.total}, adapters.Batch{Ops: step.ops, ReplyBytes: 100}).WriteBytes; got != step.want {
			t.Errorf("%s: got %v bytes, want %v", step.name, got, step.want)
		}
	}
}
