package page

import (
	"math"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

func TestAxisTicks(t *testing.T) {
	for want, a := range map[string]*axis{
		"0 20 40 60 80":          linearAxis(round, 0, 83),
		"0.5 1 2 5":              logAxis(round, 0.4, 6),
		"0.95 1 1.05":            logAxis(round, 0.95, 1.05),
		"1 ns 100 ns 10 µs 1 ms": logAxis(roundTime, 1, 2e6, 0, math.NaN()),
		"-1% -0.5% 0% 0.5% 1%":   linearAxis(withSuffix("%"), -1, 1),
	} {
		got := ""
		for _, tick := range a.ticks(5) {
			got = document.Join(" ", got, tick.Label)
		}
		if got != want {
			t.Errorf("got the ticks %q, want %q", got, want)
		}
	}
}

func TestThinningKeepsASpike(t *testing.T) {
	points := make([]point, 5000)
	points[1234] = point{X: 1234, Y: 99}
	kept := thinned(points, 100)
	highest := 0.0
	for _, p := range kept {
		highest = max(highest, p.Y)
	}
	if len(kept) > 100 || highest != 99 {
		t.Errorf("kept %d points, the highest at %g", len(kept), highest)
	}
}
