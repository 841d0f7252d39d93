package render

import (
	"math"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestTimeHasOnlyTheDigitsThatItsIntervalSupports(t *testing.T) {
	for _, c := range []struct {
		ns, share float64
		want      string
	}{
		{12345.678, 0.001, "12.35 µs"},
		{12345.678, 0.01, "12.3 µs"},
		{12345.678, 0.1, "12 µs"},
		{12345.678, 1e-9, "12.35 µs"},
		{345.678, 0.3, "350 ns"},
		{999.9, 0.01, "1.00 µs"},
		{0.3141, 0.05, "0.31 ns"},
		{75e9, 0.02, "75 s"},
		{0, 0, "0 ns"},
	} {
		result := measuredResult("b", "go", c.ns, c.share)
		if got := headlineTime(&benchmark{results: []*schema.Result{&result}}, result.Summary); got != c.want {
			t.Errorf("%g ns ± %g is shown as %q, want %q", c.ns, c.share, got, c.want)
		}
	}
}

func TestFigures(t *testing.T) {
	for _, c := range [][2]string{
		{size(0), "0 B"},
		{size(0.004), "<0.1 B"},
		{size(0.5), "0.5 B"},
		{size(24), "24 B"},
		{size(1010), "1010 B"},
		{size(1536), "1.50 KiB"},
		{size(1020 << 20), "1020 MiB"},
		{duration(9996), "10.0 µs"},
		{spread(100, around(100, 1e-6)), "±0.1%"},
		{spread(100, &schema.Interval{Low: 95, High: 120}), "±20%"},
		{spread(0.02, &schema.Interval{Low: 1e-7, High: 5000}), "±>100%"},
		{times(0.00123, around(0.00123, 0.3)), "0.0012×"},
		{times(1.04, around(1.04, 0.3)), "1.04×"},
		{times(1234, around(1234, 0.1)), "1200×"},
		{ratioRange(1.5, &schema.Interval{Low: 0.002, High: 900}), "[0.002, 900.00]"},
		{change(0.949, around(0.949, 0.01)), "-5.1%"},
		{change(1.051, around(1.051, 0.2)), "+5%"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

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
			got = join(" ", got, tick.Label)
		}
		if got != want {
			t.Errorf("got the ticks %q, want %q", got, want)
		}
	}
}

func TestThinningKeepsASpike(t *testing.T) {
	points := make([]point, 5000)
	points[1234] = point{1234, 99}
	kept := thinned(points, 100)
	highest := 0.0
	for _, p := range kept {
		highest = max(highest, p.y)
	}
	if len(kept) > 100 || highest != 99 {
		t.Errorf("kept %d points, the highest at %g", len(kept), highest)
	}
}
