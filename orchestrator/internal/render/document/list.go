package document

import (
	"cmp"
	"fmt"
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// mostTellingReachPct is the widest bound on a difference that still tells a reader something.
const mostTellingReachPct = 50

var VerdictTones = map[schema.Verdict]Tone{
	schema.VerdictBaseline: Muted, schema.VerdictFaster: Good, schema.VerdictSlower: Bad, schema.VerdictUnclear: Caution,
}

// rateColumn is left out where room is short.
const rateColumn = "ops/s"

// ListTable has a row for each contender of the benchmarks, then one for each mean.
func ListTable(x *Index, benchmarks []*Benchmark, means []schema.GeoMean, notes *Footnotes) Table {
	w := x.Wording
	t := Table{Keys: 2, Columns: []Column{
		Left("benchmark"), Left("runtime"), right(w.Column), right("±"), right(rateColumn), right("empty loop"),
		right("difference"), Left("95% interval"), Left("verdict"), right(x.companion().Column), Left("notes"),
	}}
	for _, b := range benchmarks {
		for i, result := range b.Results {
			t.Rows = append(t.Rows, Row{Gap: i == 0 && len(b.Results) > 1, Cells: listCells(x, b, result, notes)})
		}
	}
	for i, mean := range means {
		t.Rows = append(t.Rows, Row{Total: true, Gap: i == 0 || mean.Group != means[i-1].Group, Cells: Cells(
			meanTitle(mean), mean.Runtime, "", "", "", "",
			w.Difference(mean.Ratio, mean.Interval), w.Range(mean.Ratio, mean.Interval), x.meanCount(mean), "", "",
		)})
	}
	return t.Pruned()
}

func listCells(x *Index, b *Benchmark, result *schema.Result, notes *Footnotes) []Cell {
	var amount Cell
	var spread, perSecond, emptyLoop string
	if Timed(result) {
		amount = x.FigureCell(b, result)
	}
	if figure := FigureOf(result, x.Metric); figure != nil {
		spread = Spread(figure.Value, figure.Interval)
	}
	if Timed(result) && x.Wording.IsTime() && x.hasRate(result) {
		perSecond = rate(result.Summary, shortCounts)
	}
	if x.tiny(result) {
		emptyLoop = emptyLoopTime(*result.Summary.EmptyLoopNs)
	}
	difference, bounds := x.differenceCells(result)
	verdict := x.VerdictCell(result)
	if x.alone(b, result) && Timed(result) {
		verdict = Cell{} // It is the baseline of nothing.
	}
	return []Cell{
		{Text: b.Title}, {Text: result.Runtime}, amount, {Text: spread, Tone: Muted}, {Text: perSecond}, {Text: emptyLoop, Tone: Muted},
		difference, bounds, verdict, {Text: x.companionText(b, result)}, notes.mark(Cell{}, result),
	}
}

func (x *Index) differenceCells(result *schema.Result) (difference, bounds Cell) {
	if !Compared(result) {
		return Cell{}, Cell{}
	}
	c := result.Comparison
	return Cell{Text: x.Wording.Difference(c.Ratio, c.Interval), Order: c.Ratio}, Cell{Text: x.Wording.Range(c.Ratio, c.Interval), Tone: Muted}
}

func emptyLoopTime(ns float64) string { return significant(ns, 2) + " ns" }

// statusCell is empty for a result that is ok.
func statusCell(result *schema.Result) Cell {
	switch result.Status {
	case schema.StatusOK:
		return Cell{}
	case schema.StatusSkipped, schema.StatusUnchanged:
		return Cell{Text: string(result.Status), Tone: Muted}
	default:
		return Cell{Text: string(result.Status), Tone: Bad}
	}
}

// VerdictCell holds the status instead, where there is no figure to judge.
func (x *Index) VerdictCell(result *schema.Result) Cell {
	switch c := result.Comparison; {
	case result.Status != schema.StatusOK || c == nil:
		return statusCell(result)
	case withheld(result):
		return Cell{Text: "no verdict", Tone: Caution}
	default:
		return Cell{Text: cmp.Or(reachOf(c), x.Wording.Verdict(c.Verdict)), Tone: VerdictTones[c.Verdict]}
	}
}

// reachOf bounds an unclear difference, as in "within 20%", where that tells something.
func reachOf(c *schema.Comparison) string {
	if c.Verdict != schema.VerdictUnclear || c.Withheld != "" || c.Basis != schema.BetweenProcesses || c.Interval == nil {
		return ""
	}
	if reach := math.Ceil(100 * (max(c.Interval.High, 1/c.Interval.Low) - 1)); reach <= mostTellingReachPct {
		return fmt.Sprintf("within %.0f%%", reach)
	}
	return ""
}

// listedMeans puts the groups first and the overall means last. It leaves out
// those that would only repeat other rows.
func (x *Index) listedMeans() []schema.GeoMean {
	var byGroup Ordered[schema.GeoMean]
	for _, mean := range x.Means {
		if mean.Benchmarks > 1 {
			byGroup.Add(mean.Group, mean)
		}
	}
	var means []schema.GeoMean
	for _, name := range byGroup.Keys {
		if name != "" && len(x.Groups) > 1 {
			means = append(means, byGroup.Values[name]...)
		}
	}
	return append(means, byGroup.Values[""]...)
}

func meanTitle(mean schema.GeoMean) string {
	if mean.Group == "" {
		return "geometric mean"
	}
	return "mean of " + mean.Group
}

func (x *Index) meanCount(mean schema.GeoMean) string {
	if mean.Interval != nil && !spansOne(mean.Interval) && !x.supports(mean) {
		return fmt.Sprintf("unclear (of %d)", mean.Benchmarks)
	}
	return fmt.Sprintf("(of %d)", mean.Benchmarks)
}

// supports says whether a mean may be claimed as a difference. Many rough ratios can
// average to a narrow interval, so half of its rows must have a verdict of their own,
// and one of them must point its way.
func (x *Index) supports(mean schema.GeoMean) bool {
	way := schema.VerdictSlower
	if mean.Ratio < 1 {
		way = schema.VerdictFaster
	}
	verdicts := map[schema.Verdict]int{}
	for _, r := range x.byRuntime[mean.Runtime] {
		if Compared(r) && r.Comparison.Baseline == mean.Baseline && (mean.Group == "" || r.Group == mean.Group) {
			verdicts[r.Comparison.Verdict]++
		}
	}
	return mean.Interval != nil && !spansOne(mean.Interval) && verdicts[way] > 0 && 2*verdicts[schema.VerdictUnclear] <= mean.Benchmarks
}
