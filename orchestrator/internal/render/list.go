package render

import (
	"fmt"

	"github.com/orchestrate/orchestrate/schema"
)

var verdictTones = map[schema.Verdict]tone{
	schema.VerdictBaseline: muted, schema.VerdictFaster: good, schema.VerdictSlower: bad, schema.VerdictUnclear: caution,
}

// listTable has a row for each contender of the benchmarks, then one for each mean.
func listTable(benchmarks []*benchmark, means []schema.GeoMean, notes *footnotes) table {
	t := table{Keys: 2, Columns: []column{
		left("benchmark"), left("runtime"), right("time/op"), right("±"), right("empty loop"),
		right("ratio"), left("95% interval"), left("verdict"), right("alloc/op"), left("notes"),
	}}
	for _, b := range benchmarks {
		for i, result := range b.results {
			t.Rows = append(t.Rows, row{Gap: i == 0 && len(b.results) > 1, Cells: listCells(b, result, notes)})
		}
	}
	for i, mean := range means {
		t.Rows = append(t.Rows, row{Total: true, Gap: i == 0 || mean.Group != means[i-1].Group, Cells: cells(
			meanTitle(mean), mean.Runtime, "", "", "",
			times(mean.Ratio, mean.Interval), ratioRange(mean.Ratio, mean.Interval), meanCount(mean), "", "",
		)})
	}
	return t.pruned()
}

func listCells(b *benchmark, result *schema.Result, notes *footnotes) []cell {
	var time, interval, emptyLoop, ratio, bounds, alloc string
	if timed(result) {
		s := result.Summary
		time, interval, alloc = headlineTime(b, s), spread(s.TimeNs, s.TimeInterval), known(s.AllocBytes, size)
	}
	if tiny(result) {
		emptyLoop = emptyLoopTime(*result.Summary.EmptyLoopNs)
	}
	if c := result.Comparison; compared(result) {
		ratio, bounds = times(c.Ratio, c.Interval), ratioRange(c.Ratio, c.Interval)
	}
	verdict := verdictCell(result)
	if len(b.results) == 1 && timed(result) {
		verdict = cell{} // It is the baseline of nothing.
	}
	return []cell{
		{Text: b.title}, {Text: result.Runtime}, {Text: time}, {Text: interval, Tone: muted}, {Text: emptyLoop, Tone: muted},
		{Text: ratio}, {Text: bounds, Tone: muted}, verdict, {Text: alloc}, {Marks: notes.marks[result]},
	}
}

func emptyLoopTime(ns float64) string { return significant(ns, 2) + " ns" }

// verdictCell holds the status instead, where there is no time to judge.
func verdictCell(result *schema.Result) cell {
	switch {
	case result.Status == schema.StatusSkipped:
		return cell{Text: string(result.Status), Tone: muted}
	case result.Status != schema.StatusOK:
		return cell{Text: string(result.Status), Tone: bad}
	case result.Comparison == nil:
		return cell{}
	}
	return cell{Text: string(result.Comparison.Verdict), Tone: verdictTones[result.Comparison.Verdict]}
}

// listedMeans puts the groups first and the overall means last. It leaves out
// those that would only repeat other rows.
func (x *index) listedMeans() []schema.GeoMean {
	var byGroup ordered[schema.GeoMean]
	for _, mean := range x.GeoMeans {
		if mean.Benchmarks > 1 {
			byGroup.add(mean.Group, mean)
		}
	}
	var means []schema.GeoMean
	for _, name := range byGroup.keys {
		if name != "" && len(x.groups) > 1 {
			means = append(means, byGroup.values[name]...)
		}
	}
	return append(means, byGroup.values[""]...)
}

func meanTitle(mean schema.GeoMean) string {
	if mean.Group == "" {
		return "geometric mean"
	}
	return "mean of " + mean.Group
}

func meanCount(mean schema.GeoMean) string { return fmt.Sprintf("(of %d)", mean.Benchmarks) }
