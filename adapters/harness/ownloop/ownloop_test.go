package ownloop

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// scripted is a harness whose every iteration is one call.
type scripted struct {
	call   time.Duration
	bytes  float64
	counts []int
}

func (s *scripted) Drive(_ context.Context, job adapters.Job, effort adapters.Effort) (driven adapters.Driven, err error) {
	s.counts = append(s.counts, effort.Settings.Samples)
	if time.Duration(Warmups(effort)+effort.Settings.Samples)*s.call > job.Timeout {
		return driven, adapters.ErrTimeout
	}
	for range effort.Settings.Samples {
		formats.AddBatch(&driven.Process.Samples, float64(s.call), 1)
		formats.AddReading(&driven.Process.Samples, schema.AllocBytes, s.bytes)
	}
	return driven, nil
}

func TestSlowCallsAndForcedCollections(t *testing.T) {
	for name, test := range map[string]struct {
		call, measure time.Duration
		bytes         float64
		least, notes  int
		counts        []int
	}{
		"fast":                   {time.Microsecond, time.Second, 50, 3, 0, []int{1, 50, 50}},
		"allocating":             {time.Microsecond, time.Second, 200, 3, 1, []int{1, 50, 50}},
		"allocating, but long":   {time.Microsecond, 25 * time.Second, 200, 3, 0, []int{1, 50, 50}},
		"a second":               {time.Second, time.Second, 0, 3, 0, []int{1, 5, 5}},
		"half a minute":          {30 * time.Second, time.Second, 0, 3, 0, []int{1, 3, 3}},
		"slow, with exact count": {2 * time.Second, time.Second, 0, 50, 0, []int{1, 50, 50}},
	} {
		harness := &scripted{call: test.call, bytes: test.bytes}
		loop := Loop{Process: harness.Drive, Job: adapters.Job{Timeout: time.Minute}, FixedCounts: true, Collects: true}
		effort := adapters.Effort{Settings: schema.Settings{Samples: 50, MinSamples: test.least}, WarmupTime: 3 * time.Second, MeasureTime: test.measure}
		for range 2 {
			if driven, err := loop.Drive(t.Context(), effort); err != nil || len(driven.Notes) != test.notes {
				t.Errorf("%s: error %v, notes %v", name, err, driven.Notes)
			}
		}
		if !slices.Equal(harness.counts, test.counts) {
			t.Errorf("%s: launches took %v samples, want %v", name, harness.counts, test.counts)
		}
	}
}
