package page

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

// sweepBy has java at four times go's time, and at half its memory.
func sweepBy(metric schema.Measure) *schema.Report {
	var results []schema.Result
	for _, n := range []int{80, 160} {
		onGo, onJava := rendertest.Steady("sort", "go", float64(n)), rendertest.Steady("sort", "java", float64(4*n))
		for _, process := range onJava.Processes {
			process.Samples.Readings[schema.RSSBytes][0] /= 8
		}
		onGo.Params, onJava.Params = rendertest.IntParam("n", n), rendertest.IntParam("n", n)
		results = append(results, onGo, onJava)
	}
	return rendertest.Analysed(metric, results...)
}

// unequalAllocation has go allocate nothing, so that java has no ratio to it.
func unequalAllocation() *schema.Report {
	onGo := rendertest.Steady("sort", "go", 80)
	for _, process := range onGo.Processes {
		process.Samples.Readings[schema.AllocBytes][0] = 0
	}
	return rendertest.Analysed(schema.MeasureAlloc, onGo, rendertest.Steady("sort", "java", 80))
}

func TestNothingHasNoMultiplesToDraw(t *testing.T) {
	p := newPage(document.NewIndex(unequalAllocation()), nil)
	wantText(t, []any{len(p.Ranks.Series), p.Places.Rows[1].Cells[2].Text, p.Overview.Rows[0].Cells[2].Order == document.Worst}, "[0 more true]")
}

type marker struct {
	X, Y position
	Tip  string
}

func markers(p plot) (all []marker) {
	for _, s := range p.Series {
		for _, at := range s.Points {
			all = append(all, marker{p.X.At(at.X), p.Down(at.Y), document.Join(": ", s.Name, at.Tip)})
		}
	}
	return all
}

func tips(p plot) []string { return document.Map(markers(p), func(m marker) string { return m.Tip }) }

func wantText(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func TestFiguresFollowTheMetric(t *testing.T) {
	p := newPage(document.NewIndex(sweepBy(schema.MeasureRSS)), nil)
	ranks := p.Ranks.Series
	wantText(t, []string{ranks[0].Name, ranks[1].Name, ranks[1].Figure.Text}, "[1. java 2. go 2.00× as much]")
	if longer := p.Ranks.X.Width(0, ranks[1].Points[0].X) / p.Ranks.X.Width(0, ranks[0].Points[0].X); math.Abs(float64(longer)-2) > 0.01 {
		t.Errorf("the bar of twice as much is %.2f times as long", float64(longer))
	}
	mean := p.Ratios.Series[0]
	wantText(t, []any{mean.Figure.Text, mean.Points[0].X < p.Ratios.Reference}, "[50.0% less true]")
	wantText(t, p.Overview.Rows[0].Cells[1].Text, "10.0 MiB")
	wantText(t, p.Benchmarks[0].Strips[0].Series[1].Figure.Text, "5.00 MiB")

	c := p.Scaling[0]
	wantText(t, []any{c.Y.Name, tips(c)[1]}, "[resident memory go: 20.0 MiB ±1.0% at n=160]")
	// A tick that says 20 MiB lies at 20 MiB, not at 20 million bytes.
	if i := slices.IndexFunc(c.Y.Ticks, func(y tick) bool { return y.Label == "20 MiB" }); i < 0 || math.Abs(float64(c.Y.Ticks[i].At-markers(c)[1].Y)) > 0.01 {
		t.Errorf("20 MiB is drawn at %v, among the ticks %v", markers(c)[1].Y, c.Y.Ticks)
	}
}

func TestATickOfSpeedLiesWhereItsWordsDo(t *testing.T) {
	base := rendertest.Measured("sort", "go", 100, 0.01)
	plot := newPage(document.NewIndex(rendertest.ReportOf("go", base,
		rendertest.Against(base, "java", 0.2, 0.01, schema.VerdictFaster), rendertest.Against(base, "node", 2, 0.01, schema.VerdictSlower),
	)), nil).Ratios
	var found []string
	for _, s := range plot.Series {
		for _, tick := range plot.X.Ticks {
			if math.Abs(float64(tick.At-plot.X.At(s.Points[0].X))) < 0.01 {
				found = append(found, s.Figure.Text+" at "+tick.Label)
			}
		}
	}
	wantText(t, found, "[5.00× as fast at 5× 2.00× as slow at 2×]")
}

func TestTheRatioPlotSaysWhatItLacks(t *testing.T) {
	wantText(t, newPage(document.NewIndex(rendertest.StudyReport(10, 6)), nil).Ratios.Note, "Bars are 95% intervals. Only means are drawn; the table has all 50 comparisons.")
	wantText(t, newPage(document.NewIndex(rendertest.TroubledReport()), nil).Ratios.Note, "Bars are 95% intervals. The table has 5 more results with no difference to draw.")
}

func TestTheHarnessFigureStandsBesideOurs(t *testing.T) {
	result := rendertest.Measured("find", "dotnet", 4.59, 0.01)
	result.Reported = []schema.Reported{{Harness: "BenchmarkDotNet", Value: 3.0208, Unit: "ns", Why: "It subtracts its loop."}}
	p := newPage(document.NewIndex(rendertest.ReportOf("dotnet", result)), nil)
	for _, c := range []document.Cell{p.Overview.Rows[0].Cells[1], p.Benchmarks[0].Tables[0].Rows[0].Cells[1]} {
		wantText(t, []string{c.Text, p.x.HarnessFigure(c.Result)}, "[4.59 ns BenchmarkDotNet: 3.02\u00a0ns]")
	}
	wantText(t, p.Legend, "Intervals (±) are 95%, between processes. It subtracts its loop.")
}

func TestTimeStandsAgainstMemory(t *testing.T) {
	c := memoryPlots(document.NewIndex(sweepBy("")))[0]
	wantText(t, tips(c), "[go: 80.0 ns ±1.0%, 10.0 MiB ±1.0% java: 320 ns ±1.0%, 5.00 MiB ±1.0%]")
	if onGo, onJava := markers(c)[0], markers(c)[1]; onJava.X >= onGo.X || onJava.Y >= onGo.Y {
		t.Errorf("java, at %v, is not left of and above go, at %v", onJava, onGo)
	}
}

func TestSpeedUpStandsAgainstTheIdeal(t *testing.T) {
	report := rendertest.ThreadsReport(2, 4, 8)
	report.Results[5].Scaling.Withheld = "wall-clock"
	charts := newPage(document.NewIndex(report), nil).SpeedUps
	sum, lock := charts[0], charts[1]
	wantText(t, []any{sum.Y.Name, tips(sum)}, "[speed-up over 2 threads [go: 1.00× with 2 threads go: 1.69× with 4 threads go: 2.59× with 8 threads]]")
	wantText(t, []any{len(markers(lock)), lock.Note}, "[2 Not drawn: go with 8 threads, which is unclear (waiting on a timer).]")

	// The ideal line starts at the first point, and ends at four times its height.
	var x, y, across, up float64
	if _, err := fmt.Sscanf(sum.Series[1].Path, "M%f %fl0 0 %f-%f", &x, &y, &across, &up); err != nil {
		t.Fatal(sum.Series[1].Path, err)
	}
	top := sum.Y.Ticks[len(sum.Y.Ticks)-1]
	if top.Label != "4×" || math.Abs(100*y/pathHeight-float64(markers(sum)[0].Y)) > 0.5 || math.Abs(100*(y-up)/pathHeight-float64(top.At)) > 0.5 {
		t.Errorf("the ideal line is %s, beside the ticks %v", sum.Series[1].Path, sum.Y.Ticks)
	}
}
