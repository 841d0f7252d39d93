package policy

import (
	"slices"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

func TestProfilingFitsItsBudgetUnlessWarmupAloneTakesIt(t *testing.T) {
	for _, test := range []struct {
		budget, overhead, most time.Duration
		sets                   int
	}{
		{ProfileBudget, 400 * time.Millisecond, 10 * time.Second, 4}, {ProfileBudget, 1500 * time.Millisecond, 10 * time.Second, 3},
		{ProfileBudget, 3 * time.Second, 10 * time.Second, 2}, {ProfileBudget, 20 * time.Second, 42 * time.Second, 2},
		{30 * time.Second, time.Second, 30 * time.Second, 7}, {time.Hour, time.Second, time.Hour, 10}, {time.Second, time.Second, 4 * time.Second, 2},
	} {
		sets, spent := 0, time.Duration(0)
		for later := 1; later > 0; sets++ {
			var span time.Duration
			span, later = ProfileSpan(sets, test.budget, spent, test.overhead)
			spent += span + test.overhead
		}
		if sets != test.sets || spent > test.most {
			t.Errorf("with %v beside the sampling: %d sets in %v, want %d within %v", test.overhead, sets, spent, test.sets, test.most)
		}
	}
}

func TestLaunchesFollowTheSpreadAndTheBudget(t *testing.T) {
	settings := schema.Settings{TargetWidthPct: 5, Budget: time.Second}
	steady, uneven := slices.Repeat([]float64{100}, 10), slices.Repeat([]float64{90, 110}, 5)
	// The uneven one has s = 10.54 and t = 2.262, so a ratio needs 2 × (2.262 × 10.54 / 5)² = 45.5.
	for _, test := range []struct {
		values [][]float64
		spent  time.Duration
		want   int
	}{
		{[][]float64{steady[:3], uneven[:3]}, time.Hour, 10}, {[][]float64{steady, uneven}, time.Second, 46}, {[][]float64{steady, uneven}, 2 * time.Second, 10},
	} {
		if got := Launches(test.values, test.spent, settings); got != test.want {
			t.Errorf("after %d rounds in %v: %d, want %d", len(test.values[0]), test.spent, got, test.want)
		}
	}
}

func TestTheThreadsOfABenchmarkAreNotTakenForACollector(t *testing.T) {
	// Two cores are busy throughout, with one short pause in every batch.
	series := &schema.Samples{ElapsedNs: slices.Repeat([]float64{20e6}, 10), Ops: slices.Repeat([]float64{100}, 10), Readings: map[schema.Metric][]float64{
		schema.CPUNs: slices.Repeat([]float64{40e6}, 10), schema.GCCount: slices.Repeat([]float64{1}, 10), schema.GCPauseNs: slices.Repeat([]float64{1e5}, 10),
	}}
	for threads, matters := range map[int]bool{0: true, 2: false} {
		pilot := Pilot{Warmup: series, Samples: series, Traits: Traits{Cores: 4, Threads: threads}}
		if got := pilot.collections().matters(); got != matters {
			t.Errorf("with %d threads, collections matter: %v", threads, got)
		}
	}
}
