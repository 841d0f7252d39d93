package schedule

import (
	"slices"
	"testing"
)

func TestWhatACallDidToItsState(t *testing.T) {
	shuffled, sorted := []float64{8, 50, 20, 80, 10, 70, 30, 60, 40}, []float64{8, 10, 20, 30, 40, 50, 60, 70, 80}
	with := func(number float64) []float64 { return append(slices.Clone(sorted), number) }
	eight := func(item ...float64) []float64 { return slices.Repeat(item, 8) }
	for name, c := range map[string]struct {
		fresh, used, usedTwice []float64
		ratio                  float64
	}{
		"only read":                     {sorted, sorted, sorted, 0},
		"sorted in place":               {shuffled, sorted, sorted, 1.5},
		"shuffled in each call":         {sorted, shuffled, sorted, 0},
		"sorted, with a version":        {append(slices.Clone(shuffled), 3), with(4), with(5), 1.5},
		"a count, marked as known":      {[]float64{500, 0, 0}, []float64{500, 500, 1}, []float64{500, 500, 1}, 0},
		"emptied, and filled anew":      {shuffled, []float64{1, 1, 0, 0, 0, 0, 0, 0, 0}, []float64{2, 2, 0, 0, 0, 0, 0, 0, 0}, 0},
		"drained":                       {sorted, []float64{0}, []float64{0}, 1.5},
		"read to its end":               {with(0), with(8), with(8), 10},
		"nothing remains":               {[]float64{4096}, []float64{0}, []float64{0}, 10},
		"flags are cleared":             {eight(1), eight(0), eight(0), 10},
		"items are marked as done":      {eight(2, 0), eight(2, 1), eight(2, 1), 10},
		"a table of flags is filled in": {eight(0, 0, 0), eight(1, 1, 0), eight(1, 1, 0), 0},
		"a counter":                     {with(7), with(8), with(9), 0},
		"a table is built":              {[]float64{1}, sorted, sorted, 0},
		"a table is filled in":          {[]float64{8, -1, -1, -1, -1, -1, -1, -1, -1}, sorted, sorted, 0},
		"a constant is found":           {with(0), with(104729), with(104729), 0},
	} {
		if ratio, suspect := ratioToProve(c.fresh, c.used, c.usedTwice); suspect != (c.ratio > 0) || suspect && ratio != c.ratio {
			t.Errorf("%s: got %v, %v", name, ratio, suspect)
		}
	}
}

func TestWhenFreshCallsCountAsSlower(t *testing.T) {
	for name, c := range map[string]struct {
		pairs []callPair
		want  bool
	}{
		"always":               {[]callPair{{9e5, 1e5}, {8e5, 1e5}, {9e5, 2e5}}, true},
		"but for one stall":    {[]callPair{{9e5, 1e5}, {8e5, 5e6}, {9e5, 2e5}, {9e5, 1e5}}, true},
		"two compilers' steps": {[]callPair{{9e6, 1e6}, {1e6, 1e5}, {1e5, 1e5}, {1e5, 1e5}}, false},
		"stalls":               {[]callPair{{5e6, 1e5}, {1e5, 5e6}, {5e6, 1e5}, {1e5, 1e5}}, false},
		"cold code":            {[]callPair{{900, 100}, {900, 100}, {900, 100}}, false},
		"too few":              {[]callPair{{9e5, 1e5}, {9e5, 1e5}}, false},
	} {
		if got := freshIsSlower(c.pairs, 1.5); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
