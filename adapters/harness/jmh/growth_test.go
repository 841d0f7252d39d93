package jmh

import (
	"math"
	"testing"
)

func TestChangesWithLength(t *testing.T) {
	for name, c := range map[string]struct {
		nsPerOp func(ops float64, batch int) float64
		want    bool
	}{
		"steady":          {func(float64, int) float64 { return 50 }, false},
		"still compiling": {func(_ float64, batch int) float64 { return 1e6 / math.Pow(2, float64(batch)) }, false},
		"one slow batch": {func(_ float64, batch int) float64 {
			return map[bool]float64{true: 500, false: 50}[batch == warmBatches+1]
		}, false},
		"slow calls":        {func(float64, int) float64 { return 1e9 }, false},
		"a list that grows": {func(ops float64, _ int) float64 { return 10 + math.Sqrt(ops) }, true},
		"a queue that ends": {func(ops float64, _ int) float64 { return 1e5 / math.Cbrt(ops) }, true},
	} {
		batch := -1
		if got := changesWithLength(longBatch, func(ops int64) float64 { batch++; return c.nsPerOp(float64(ops), batch) }); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
