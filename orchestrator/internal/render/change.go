package render

import "github.com/orchestrate/orchestrate/schema"

// changeTable has the old and the new revision of each contender in one row.
func changeTable(x *index, notes *footnotes) table {
	t := table{Keys: 2, Columns: []column{
		left("benchmark"), left("runtime"), right("old"), right("new"),
		right("change"), left("95% interval"), left("verdict"), right("alloc/op"), left("notes"),
	}}
	superseded := map[string]bool{}
	for _, runtime := range x.Runtimes {
		superseded[runtime.Before] = true
	}
	var current []string
	for _, runtime := range x.Runtimes {
		if !superseded[runtime.Name] {
			current = append(current, runtime.Name)
		}
	}
	for _, b := range x.benchmarks {
		for _, runtime := range current {
			before, after := b.on(x.declared[runtime].Before), b.on(runtime)
			if before != nil || after != nil {
				t.Rows = append(t.Rows, row{Cells: append([]cell{b.titleCell(), {Text: runtime}}, changeCells(b, before, after, notes)...)})
			}
		}
	}
	for i, mean := range x.listedMeans() {
		t.Rows = append(t.Rows, row{Total: true, Gap: i == 0, Cells: cells(
			meanTitle(mean), mean.Runtime, "", "", change(mean.Ratio, mean.Interval), changeRange(mean.Interval), meanCount(mean), "", "",
		)})
	}
	return t.pruned()
}

func changeCells(b *benchmark, before, after *schema.Result, notes *footnotes) []cell {
	var difference, bounds, verdict cell
	switch {
	case before == nil:
		verdict = cell{Text: "added", Tone: muted}
	case after == nil:
		verdict = cell{Text: "removed", Tone: muted}
	case compared(after):
		c := after.Comparison
		difference = cell{Text: change(c.Ratio, c.Interval), Order: c.Ratio}
		bounds = cell{Text: changeRange(c.Interval), Tone: muted}
		verdict = verdictCell(after)
	}
	return []cell{
		timeCell(b, before), timeCell(b, after), difference, bounds,
		verdict, {Text: allocChange(before, after)}, {Marks: notes.marksOf(before, after)},
	}
}

// timeCell holds the status instead, where there is no time.
func timeCell(b *benchmark, result *schema.Result) cell {
	switch {
	case result == nil:
		return cell{}
	case timed(result):
		return cell{Text: headlineTime(b, result.Summary), Order: result.Summary.TimeNs}
	}
	return verdictCell(result)
}

func allocChange(before, after *schema.Result) string {
	alloc := func(result *schema.Result) string {
		if !timed(result) {
			return ""
		}
		return known(result.Summary.AllocBytes, size)
	}
	if alloc(before) == alloc(after) || alloc(after) == "" {
		return alloc(after)
	}
	return join(" → ", alloc(before), alloc(after))
}
