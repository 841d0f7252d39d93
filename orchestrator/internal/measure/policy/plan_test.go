package policy

import (
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

// followsWallClock warms up with calls of 20 ms, which take 1 ms in turns.
func followsWallClock(calls int, readings map[schema.Metric]float64) bool {
	warmup := &schema.Samples{Readings: map[schema.Metric][]float64{}}
	for range calls {
		warmup.ElapsedNs, warmup.Ops = append(warmup.ElapsedNs, 20e6), append(warmup.Ops, 1)
		for metric, value := range readings {
			warmup.Readings[metric] = append(warmup.Readings[metric], value)
		}
	}
	inTurns := &schema.Samples{ElapsedNs: []float64{1e6, 1e6}, Ops: []float64{1, 1}}
	return Pilot{Warmup: warmup, Samples: inTurns, Shares: true}.FollowsWallClock()
}

func TestAFirstCallThatReadsFilesIsNoTimer(t *testing.T) {
	for calls, want := range []bool{false, false, true} {
		if got := followsWallClock(calls, map[schema.Metric]float64{schema.CPUNs: 1e6}); got != want {
			t.Errorf("after %d calls that waited: %v, want %v", calls, got, want)
		}
	}
}

func TestLoadThatCannotBeSeenIsNoTimer(t *testing.T) {
	if followsWallClock(9, map[schema.Metric]float64{schema.CPUNs: 8e6}) {
		t.Error("a process that may have waited for a CPU is said to wait for a timer")
	}
	if !followsWallClock(9, map[schema.Metric]float64{schema.CPUNs: 8e6, schema.StarvedNs: 0}) {
		t.Error("a process that waited with a CPU to spare goes unnoticed")
	}
}
