package policy

import (
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestAFirstCallThatReadsFilesIsNoTimer(t *testing.T) {
	waiting := func(calls int) *schema.Samples {
		series := &schema.Samples{Readings: map[schema.Metric][]float64{}}
		for range calls {
			series.ElapsedNs, series.Ops = append(series.ElapsedNs, 20e6), append(series.Ops, 1)
			series.Readings[schema.CPUNs] = append(series.Readings[schema.CPUNs], 1e6)
		}
		return series
	}
	inTurns := &schema.Samples{ElapsedNs: []float64{1e6, 1e6}, Ops: []float64{1, 1}}
	for calls, want := range []bool{false, false, true} {
		if got := (Pilot{Warmup: waiting(calls), Samples: inTurns, Shares: true}).FollowsWallClock(); got != want {
			t.Errorf("after %d calls that waited: %v, want %v", calls, got, want)
		}
	}
}
