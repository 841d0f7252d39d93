package policy

import (
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestOnlyScatteredSamplesLengthenABriefProcess(t *testing.T) {
	// Of ten samples that alternate around 100, the deviation is 1.054 times the swing.
	for swing, want := range map[float64]int{1: 10, 15: 33, 60: 70} {
		samples := schema.Samples{ElapsedNs: slices.Repeat([]float64{100 - swing, 100 + swing}, 5), Ops: slices.Repeat([]float64{1}, 10)}
		if got := Lengthened(schema.Turns{Samples: 10}, []schema.Process{{Samples: samples}}, schema.Settings{Samples: 70}).Samples; got != want {
			t.Errorf("a swing of %v%% gives %d samples, want %d", swing, got, want)
		}
	}
}
