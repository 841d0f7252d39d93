package page

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

// sized takes params as in "size=1kB bits=32".
func sized(params string, ns float64) schema.Result {
	result := rendertest.Measured("hash", "go", ns, 0.01)
	for pair := range strings.FieldsSeq(params) {
		name, text, _ := strings.Cut(pair, "=")
		result.Params = append(result.Params, schema.Param{Name: name, Value: schema.Value{Type: schema.TypeString, Text: text}})
	}
	return result
}

func onlyChart(t *testing.T, results ...schema.Result) plot {
	t.Helper()
	charts := scalingPlots(document.NewIndex(rendertest.ReportOf("go", results...)))
	if len(charts) != 1 {
		t.Fatalf("got %d charts, want one", len(charts))
	}
	return charts[0]
}

func TestValuesOfAParam(t *testing.T) {
	for texts, want := range map[string]string{
		"15 1kB 100K 2Ki 4MiB 1_000 1e3 -2 64B": "map[-2:-2 100K:100000 15:15 1_000:1000 1e3:1000 1kB:1000 2Ki:2048 4MiB:4.194304e+06 64B:64]",
		"1k 1m":                                 "map[1k:1000 1m:1e+06]",
		"1s 1m":                                 "map[1m:6e+10 1s:1e+09]",
		"NaN Inf 1e999 1.2.3 max kB":            "map[]",
	} {
		if got := fmt.Sprint(readValues(strings.Fields(texts))); got != want {
			t.Errorf("%s gives %s, want %s", texts, got, want)
		}
	}
}

func TestOnePlotHoldsAllSizesAndNamesWhatItLacks(t *testing.T) {
	var results []schema.Result
	for _, size := range []string{"1M", "512", "max", "1kB", "100K"} {
		results = append(results, sized("size="+size+" bits=32", 100), sized("size="+size+" bits=64", 200))
	}
	results[1].Status = schema.StatusTimeout
	c := onlyChart(t, results...)
	var ticks []string
	for _, tick := range c.X.Ticks {
		ticks = append(ticks, tick.Label)
	}
	const want = "[512 1kB 100K 1M] [0 bits=32 1 bits=64 0 in proportion] 7 " +
		"Not drawn: size=max bits=32 (not a number); size=1M bits=64 on go (timeout); size=max bits=64 (not a number)."
	if got := fmt.Sprintf("%v %v %d %s", ticks, document.Map(c.Legend(), func(s series) string { return fmt.Sprint(s.Style, " ", s.Name) }), len(markers(c)), c.Note); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestProportionalTimesAreAStraightLine(t *testing.T) {
	for sizes, labels := range map[[3]float64]string{
		{100, 200, 800}: "n, time per operation",
		{10, 300, 1e5}:  "n (log scale), time per operation (log scale)",
		{0, 1000, 1e4}:  "n, time per operation",
	} {
		var results []schema.Result
		for _, n := range sizes {
			results = append(results, sized(fmt.Sprint("n=", n), 7*n))
		}
		c := onlyChart(t, results...)
		a, middle, z := markers(c)[0], markers(c)[1], markers(c)[2]
		if off := float64(a.Y + (z.Y-a.Y)*(middle.X-a.X)/(z.X-a.X) - middle.Y); math.Abs(off) > 0.01 || c.X.Name+", "+c.Y.Name != labels {
			t.Errorf("%v: the middle point is %.1f%% off the line, on the axes %q and %q", sizes, off, c.X.Name, c.Y.Name)
		}
	}
}

func TestGrowthIsAFigureBesideAReferenceSlope(t *testing.T) {
	c := onlyChart(t, sized("n=10", 100), sized("n=100", 1e4), sized("n=1000", 1e6))
	wantText(t, []any{c.Series[0].Remark, c.Series[1].Shape}, "[goes as n^2.00 ideal]")
	// Over the same range of n, the reference rises half as far.
	var x, y, across, up float64
	if _, err := fmt.Sscanf(c.Series[1].Path, "M%f %fl0 0 %f-%f", &x, &y, &across, &up); err != nil || math.Abs(100*up/pathHeight-float64(c.Down(100)-c.Down(1e4))) > 0.5 {
		t.Errorf("the reference is %s (%v)", c.Series[1].Path, err)
	}
}
