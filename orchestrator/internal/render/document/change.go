package document

import (
	"cmp"

	"github.com/orchestrate/orchestrate/schema"
)

// ChangeTable has the old and the new revision of each contender in one row.
func ChangeTable(x *Index, notes *Footnotes) Table {
	t := Table{Keys: 2, Columns: []Column{
		Left("benchmark"), Left("runtime"), right("old"), right("new"),
		right("change"), Left("95% interval"), Left("verdict"), right("alloc/op"), Left("notes"),
	}}
	pairs := revisionPairs(x)
	for _, b := range x.Benchmarks {
		for _, pair := range pairs {
			runtime, before, after := cmp.Or(pair.today, pair.earlier), b.On(pair.earlier), b.On(pair.today)
			if before != nil || after != nil {
				t.Rows = append(t.Rows, Row{Cells: append([]Cell{b.TitleCell(), {Text: runtime}}, changeCells(b, before, after, notes)...)})
			}
		}
	}
	for i, mean := range x.listedMeans() {
		t.Rows = append(t.Rows, Row{Total: true, Gap: i == 0, Cells: Cells(
			meanTitle(mean), mean.Runtime, "", "", Change(mean.Ratio, mean.Interval), changeRange(mean.Interval), x.meanCount(mean), "", "",
		)})
	}
	return t.Pruned()
}

// revisionPair names two runtimes that differ only in revision. Either may be absent.
type revisionPair struct{ earlier, today string }

func revisionPairs(x *Index) []revisionPair {
	var pairs []revisionPair
	paired := map[string]bool{}
	for _, runtime := range x.Runtimes {
		if !x.Labels.IsEarlier(runtime.Name) {
			earlier := x.Labels.Earlier(runtime.Name)
			pairs, paired[earlier] = append(pairs, revisionPair{earlier, runtime.Name}), true
		}
	}
	for _, runtime := range x.Runtimes {
		if x.Labels.IsEarlier(runtime.Name) && !paired[runtime.Name] {
			pairs = append(pairs, revisionPair{earlier: runtime.Name})
		}
	}
	return pairs
}

func changeCells(b *Benchmark, before, after *schema.Result, notes *Footnotes) []Cell {
	var difference, bounds, verdict Cell
	switch {
	case before == nil:
		verdict = Cell{Text: "added", Tone: Muted}
	case after == nil:
		verdict = Cell{Text: "removed", Tone: Muted}
	case withheld(after):
		verdict = verdictCell(after)
	case Compared(after):
		c := after.Comparison
		difference = Cell{Text: Change(c.Ratio, c.Interval), Order: c.Ratio}
		bounds = Cell{Text: changeRange(c.Interval), Tone: Muted}
		verdict = verdictCell(after)
	}
	return []Cell{
		TimeCell(b, before), TimeCell(b, after), difference, bounds,
		verdict, {Text: allocChange(before, after)}, {Marks: notes.marksOf(before, after)},
	}
}

// TimeCell holds the status instead, where there is no time.
func TimeCell(b *Benchmark, result *schema.Result) Cell {
	switch {
	case result == nil:
		return Cell{}
	case Timed(result):
		return Cell{Text: HeadlineTime(b, result.Summary), Order: result.Summary.TimeNs}
	}
	return verdictCell(result)
}

func allocChange(before, after *schema.Result) string {
	alloc := func(result *schema.Result) string {
		if !Timed(result) {
			return ""
		}
		return known(result.Summary.AllocBytes, size)
	}
	if alloc(before) == alloc(after) || alloc(after) == "" {
		return alloc(after)
	}
	return Join(" → ", alloc(before), alloc(after))
}
