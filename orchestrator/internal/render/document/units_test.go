package document

import (
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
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
		result := rendertest.Measured("b", "go", c.ns, c.share)
		if got := HeadlineTime(&Benchmark{}, result.Summary); got != c.want {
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
		{Spread(100, rendertest.Around(100, 1e-6)), "±0.1%"},
		{Spread(100, &schema.Interval{Low: 95, High: 120}), "±20%"},
		{Spread(0.02, &schema.Interval{Low: 1e-7, High: 5000}), "±>100%"},
		{Times(0.00123, rendertest.Around(0.00123, 0.3)), "0.0012×"},
		{Times(1.04, rendertest.Around(1.04, 0.3)), "1.04×"},
		{Times(1234, rendertest.Around(1234, 0.1)), "1200×"},
		{ratioRange(1.5, &schema.Interval{Low: 0.002, High: 900}), "[0.002, 900.00]"},
		{Shift(0.8), "20.0% faster"},
		{Shift(1.051), "5.1% slower"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestADifferenceCanBeCheckedByTheTimesBesideIt(t *testing.T) {
	for want, ns := range map[string][2]float64{"805 ns 804 ns 0.1% faster": {805.2, 804.4}, "51.8 µs 41.7 µs 19.5% faster": {51800, 41700}} {
		old := rendertest.Measured("b", "old", ns[0], 0.05)
		current := rendertest.Against(old, "new", ns[1]/ns[0], 0.05, schema.VerdictFaster)
		current.Comparison.Interval = rendertest.Around(ns[1]/ns[0], 0.002)
		x := NewIndex(rendertest.ReportOf("old", old, current))
		b := x.Benchmarks[0]
		if got := Join(" ", x.FigureCell(b, b.Results[0]).Text, x.FigureCell(b, b.Results[1]).Text, x.DifferenceOf(b.Results[1]).Amount().Text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
