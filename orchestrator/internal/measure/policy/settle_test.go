package policy

import (
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// The calls are those of Babel's parser on Node 20, which ends at 5 ms a call.
func TestAPlateauBesideABusyThreadIsNotWarm(t *testing.T) {
	series := &schema.Samples{Readings: map[schema.Metric][]float64{}}
	add := func(cores float64, callsMs ...float64) {
		for _, ms := range callsMs {
			series.ElapsedNs, series.Ops = append(series.ElapsedNs, ms*1e6), append(series.Ops, 1)
			series.Readings[schema.CPUNs] = append(series.Readings[schema.CPUNs], cores*ms*1e6)
		}
	}
	add(1.8, 39, 26, 22, 22, 16, 23, 22, 23, 20, 25, 32, 23)
	waiting, settings := Unsettled(series, Traits{Cores: 2}), schema.Settings{WarmupTimeout: time.Second, WarmupCap: time.Minute}
	if waiting.GivesUp(300*time.Millisecond, Levels{}, Traits{}, settings) {
		t.Error("the warm-up ends on the plateau")
	}
	if !waiting.GivesUp(time.Second, Levels{}, Traits{}, settings) || waiting.Cold() {
		t.Errorf("a benchmark's own threads keep it cold: %s", waiting)
	}
	for range 80 {
		add(1.05, 5)
	}
	if waiting := Unsettled(series, Traits{Cores: 2}); waiting != Settled {
		t.Errorf("with the thread at rest it still waits: %s", waiting)
	}
}
