package document

import (
	"fmt"
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// mostTellingReachPct is the widest bound on a difference that still tells a reader something.
const mostTellingReachPct = 50

var VerdictTones = map[schema.Verdict]Tone{
	schema.VerdictBaseline: Muted, schema.VerdictFaster: Good, schema.VerdictSlower: Bad, schema.VerdictUnclear: Caution,
}

// ListTable has a row for each contender of the benchmarks, then one for each mean.
func ListTable(x *Index, benchmarks []*Benchmark, means []schema.GeoMean, notes *Footnotes) Table {
	t := Table{Keys: 2, Columns: []Column{
		Left("benchmark"), Left("runtime"), right("time/op"), right("±"), right("empty loop"),
		right("ratio"), Left("95% interval"), Left("verdict"), right("alloc/op"), Left("notes"),
	}}
	for _, b := range benchmarks {
		for i, result := range b.Results {
			t.Rows = append(t.Rows, Row{Gap: i == 0 && len(b.Results) > 1, Cells: listCells(x, b, result, notes)})
		}
	}
	for i, mean := range means {
		t.Rows = append(t.Rows, Row{Total: true, Gap: i == 0 || mean.Group != means[i-1].Group, Cells: Cells(
			meanTitle(mean), mean.Runtime, "", "", "",
			Times(mean.Ratio, mean.Interval), ratioRange(mean.Ratio, mean.Interval), x.meanCount(mean), "", "",
		)})
	}
	return t.Pruned()
}

func listCells(x *Index, b *Benchmark, result *schema.Result, notes *Footnotes) []Cell {
	var time, interval, emptyLoop, ratio, bounds, alloc string
	if Timed(result) {
		s := result.Summary
		time, interval, alloc = HeadlineTime(b, s), Spread(s.TimeNs, s.TimeInterval), known(s.AllocBytes, size)
	}
	if tiny(result) {
		emptyLoop = emptyLoopTime(*result.Summary.EmptyLoopNs)
	}
	if c := result.Comparison; Compared(result) {
		ratio, bounds = Times(c.Ratio, c.Interval), ratioRange(c.Ratio, c.Interval)
	}
	verdict := verdictCell(result)
	if x.alone(b, result) && Timed(result) {
		verdict = Cell{} // It is the baseline of nothing.
	}
	return []Cell{
		{Text: b.Title}, {Text: result.Runtime}, {Text: time}, {Text: interval, Tone: Muted}, {Text: emptyLoop, Tone: Muted},
		{Text: ratio}, {Text: bounds, Tone: Muted}, verdict, {Text: alloc}, {Marks: notes.marks[result]},
	}
}

func emptyLoopTime(ns float64) string { return significant(ns, 2) + " ns" }

// verdictCell holds the status instead, where there is no time to judge.
func verdictCell(result *schema.Result) Cell {
	switch {
	case result.Status == schema.StatusSkipped:
		return Cell{Text: string(result.Status), Tone: Muted}
	case result.Status != schema.StatusOK:
		return Cell{Text: string(result.Status), Tone: Bad}
	case result.Comparison == nil:
		return Cell{}
	case withheld(result):
		return Cell{Text: "no verdict", Tone: Caution}
	}
	c := result.Comparison
	cell := Cell{Text: string(c.Verdict), Tone: VerdictTones[c.Verdict]}
	if c.Verdict == schema.VerdictUnclear && c.Basis == schema.BetweenProcesses && c.Interval != nil {
		if reach := math.Ceil(100 * max(c.Interval.High-1, 1-c.Interval.Low)); reach <= mostTellingReachPct {
			cell.Text = fmt.Sprintf("within %.0f%%", reach)
		}
	}
	return cell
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
