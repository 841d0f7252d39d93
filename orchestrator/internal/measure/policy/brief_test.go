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
		if got := Lengthened(schema.Turns{Samples: 10}, []schema.Process{{Samples: samples}}, nil, schema.Settings{Samples: 70}).Samples; got != want {
			t.Errorf("a swing of %v%% gives %d samples, want %d", swing, got, want)
		}
	}
}

func TestSetsThatScatterKeepABriefProcessShort(t *testing.T) {
	around := func(mean float64) schema.Process {
		return schema.Process{Samples: schema.Samples{ElapsedNs: slices.Repeat([]float64{0.85 * mean, 1.15 * mean}, 5), Ops: slices.Repeat([]float64{1}, 10)}}
	}
	// Three ratios of 1/f, 1 and f have a deviation of ln f, and alone these samples would get 1.0 / 0.03.
	for factor, want := range map[float64]int{1.01: 33, 1.07: 14, 1.5: 10} {
		peers := []schema.Process{around(100 / factor), around(100), around(100 * factor)}
		if got := Lengthened(schema.Turns{Samples: 10}, slices.Repeat(peers[1:2], 3), peers, schema.Settings{Samples: 70}).Samples; got != want {
			t.Errorf("a factor of %v gives %d samples, want %d", factor, got, want)
		}
	}
}
