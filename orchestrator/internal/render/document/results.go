package document

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// rateColumn is left out where room is short.
const rateColumn = "ops/s"

// Worst is the Order of a result that broke. An Order grows with how badly its result did.
const Worst = math.MaxFloat32

// ListTable has a row for each entry.
func (x *Index) ListTable(entries []Entry) Table {
	t := NewTable("", 2, "benchmark", "runtime", ">"+x.Wording.Column, ">±", ">"+rateColumn, ">empty loop",
		">difference", "95% interval", "verdict", ">"+x.companion().Column, "notes")
	for i, e := range entries {
		r, verdict := e.Result, x.verdictCell(e)
		amount := Cell{Result: r}
		var perSecond, emptyLoop string
		if Timed(r) {
			amount = x.FigureCell(e.Benchmark, r)
		}
		if Timed(r) && x.Wording.IsTime() && x.hasRate(r) {
			perSecond = rate(r.Summary, shortCounts)
		}
		if x.tiny(r) {
			emptyLoop = emptyLoopTime(*r.Summary.EmptyLoopNs)
		}
		if Timed(r) && x.alone(e.Benchmark, r) {
			verdict = Cell{} // It is the baseline of nothing.
		}
		row := t.Add(e.name().Text, e.Runtime, amount, muted(x.spread(r)), perSecond, muted(emptyLoop),
			e.Amount(), e.Bounds(), verdict, x.companionText(e.Benchmark, r), x.mark(Cell{}, r))
		starts := i == 0 || e.name() != entries[i-1].name()
		row.Total, row.Gap = e.IsMean(), starts && (e.IsMean() || len(e.Benchmark.Results) > 1)
	}
	return t.Pruned()
}

// name is the title of an entry in a table that has no other place for its group.
func (e Entry) name() Cell {
	if e.IsMean() && e.Group != "" {
		return Cell{Text: "mean of " + e.Group}
	}
	return e.Title
}

// verdictCell holds the status instead, where there is no figure to judge.
func (x *Index) verdictCell(e Entry) Cell {
	switch {
	case e.IsMean():
		return Cell{Text: Join(", ", e.Word().Text, fmt.Sprintf("over %d", e.Covers)), Tone: e.Word().Tone}
	case e.Result.Status != schema.StatusOK:
		return statusCell(e.Result)
	}
	return e.Word()
}

func emptyLoopTime(ns float64) string { return significant(ns, 2) + " ns" }

// changeTable has the old and the new revision of each contender in one row.
func (x *Index) changeTable() Table {
	t := NewTable("", 2, "benchmark", "runtime", ">old", ">new", ">change", "95% interval", "verdict", ">"+x.companion().Column)
	if !x.Wording.IsTime() {
		t.Columns[2].Name, t.Columns[3].Name = "old "+x.Wording.Column, "new "+x.Wording.Column
	}
	today := map[string]string{}
	for _, runtime := range x.Runtimes {
		today[x.Labels.Earlier(runtime.Name)] = runtime.Name
	}
	place := func(e Entry) (row, column string) {
		if x.Labels.IsEarlier(e.Runtime) {
			return cmp.Or(today[e.Runtime], e.Runtime), "old"
		}
		return e.Runtime, "new"
	}
	for i, l := range Pivot(x.listed(), place) {
		before, after, verdict := l.On["old"].Result, l.On["new"], Cell{}
		switch {
		case after.IsMean(), before != nil && Timed(after.Result):
			verdict = x.verdictCell(after)
		case before == nil:
			verdict = muted("added")
		case after.Result == nil:
			verdict = muted("removed")
		}
		was, is := x.companionText(l.Benchmark, before), x.companionText(l.Benchmark, after.Result)
		if is != was && is != "" {
			is = Join(" → ", was, is)
		}
		runtime, _ := place(l.Entry)
		change := after.Amount()
		change.Order = x.order(after)
		row := t.Add(l.name(), runtime, x.mark(x.FigureCell(l.Benchmark, before), before), x.mark(x.FigureCell(l.Benchmark, after.Result), after.Result),
			change, after.Bounds(), verdict, is)
		row.Total, row.Gap = l.IsMean(), l.IsMean() && !t.Rows[i-1].Total
	}
	return t.Pruned()
}

// order sorts a column of ratios, in which a time has no place. A baseline, whose own
// ratio is 1 in every row, is sorted by how far it is behind its best rival.
func (x *Index) order(e Entry) (order float64) {
	switch {
	case e.Result != nil && e.Result.Status.Broken(), e.Ratio == 0 && e.Verdict == schema.VerdictSlower:
		return Worst
	case e.Ratio > 0 || !Timed(e.Result):
		return e.Ratio
	case x.peers[x.Labels.Peers(e.Runtime)].size == 1:
		return x.FigureCell(e.Benchmark, e.Result).Order
	}
	for _, rival := range e.Benchmark.Results {
		if d := x.DifferenceOf(rival); d.Ratio > 0 && d.Baseline == e.Runtime {
			order = max(order, 1/d.Ratio)
		}
	}
	return order
}

// density is how much a matrix says about each contender.
type density int

const (
	ratiosOnly density = iota
	withTimes
	withIntervals
	// stacked has all of it in one cell of two lines. Its means come last, so that its rows can be sorted freely.
	stacked
)

// incompleteMark is on a mean that lacks some of the benchmarks above it.
const incompleteMark = "*"

// matrixTable gives each runtime three columns: time, ratio and the ratio's interval. Those
// that the density leaves empty are dropped. The legend explains the signs that it holds.
func (x *Index) matrixTable(d density) (t Table, legend string) {
	t = NewTable("", 1, "benchmark")
	for _, runtime := range x.RuntimeNames {
		t.Columns = append(t.Columns, columns(">"+runtime, ">", "")...)
	}
	lines := Pivot(x.listed(), RuntimesAcross)
	if d != stacked {
		lines = x.ByGroup(lines)
	}
	var signs, incomplete string
	for i, l := range lines {
		row, overall := Row{Total: l.IsMean(), Cells: []Cell{l.Title}}, l.IsMean() && l.Group == ""
		if row.Cells[0].Below = l.Group; overall {
			row.Cells[0].Text, row.Gap = "geometric mean of all", true
		} else if d != stacked && len(x.groups) > 1 && (i == 0 || l.Group != lines[i-1].Group) {
			row.Heading, row.Gap = l.Group, true
		}
		for _, runtime := range x.RuntimeNames {
			e := l.On[runtime]
			mark := ""
			if e.IsMean() && (overall && e.Covers < len(x.Shown) || !overall && e.Covers < x.groups[e.Group].size) {
				mark, incomplete = incompleteMark, "A mean with "+incompleteMark+" covers only some of the benchmarks."
			}
			if d != stacked && e.Ratio > 0 && verdictSigns[e.Verdict] != "" {
				signs = "Before a difference, = means the same and ~ means unclear."
			}
			cells := x.matrixCells(e, d, mark)
			row.Cells = append(row.Cells, cells[:]...)
		}
		t.Rows = append(t.Rows, row)
	}
	if x.anyContender(x.tiny) {
		least := x.emptyLoopRow("empty loop, least", slices.Min)
		least.Gap = !t.Rows[len(t.Rows)-1].Gap
		t.Rows = append(t.Rows, least, x.emptyLoopRow("empty loop, most", slices.Max))
	}
	return t.Pruned(), Join(" ", signs, incomplete)
}

// matrixCells places a ratio, and as much beside it as the density allows.
func (x *Index) matrixCells(e Entry, d density, mark string) [3]Cell {
	figure := x.FigureCell(e.Benchmark, e.Result)
	if x.Metric == schema.MeasureStartup && d > ratiosOnly {
		figure.Text = Join(", ", figure.Text, x.companionText(e.Benchmark, e.Result))
	}
	if e.Ratio == 0 {
		figure.Order, figure.Below = x.order(e), x.spread(e.Result)
		if e.Verdict != schema.VerdictBaseline {
			figure.Below = Join(" · ", figure.Below, e.Word().Text)
		}
		return [3]Cell{x.mark(figure, e.Result)}
	}
	ratio := e.Whole()
	if d != stacked {
		ratio.Text = verdictSigns[e.Verdict] + x.Wording.Brief(e.Ratio, e.Interval)
	}
	ratio.Below, ratio.Result = Join(" · ", ratio.Below, figure.Text), e.Result
	if ratio = x.mark(ratio, e.Result); e.IsMean() {
		ratio.Tone, ratio.Marks = Strong, mark
	}
	return [][3]Cell{ratiosOnly: {ratio}, withTimes: {figure, ratio}, withIntervals: {figure, ratio, muted(e.Bounds().Text + inBrackets(e.Why))}, stacked: {ratio}}[d]
}

func (x *Index) emptyLoopRow(title string, extreme func([]float64) float64) Row {
	row := Row{Total: true, Cells: Cells(title)}
	for _, runtime := range x.RuntimeNames {
		var loops []float64
		var cell Cell
		for _, r := range x.byRuntime[runtime] {
			if x.tiny(r) {
				loops = append(loops, *r.Summary.EmptyLoopNs)
			}
		}
		if loops != nil {
			cell = muted(emptyLoopTime(extreme(loops)))
		}
		row.Cells = append(row.Cells, cell, Cell{}, Cell{})
	}
	return row
}

// Overview is the table of results where a cell can have two lines, and what its legend must add.
func (x *Index) Overview() (t Table, legend string) {
	if x.IsChange() {
		return x.changeTable(), ""
	}
	return x.matrixTable(stacked)
}
