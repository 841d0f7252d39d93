package render

import (
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// verdictSigns come before a ratio that is neither faster nor slower.
var verdictSigns = map[schema.Verdict]string{schema.VerdictSame: "=", schema.VerdictUnclear: "~"}

// density is how much a matrix says about each contender.
type density int

const (
	ratiosOnly density = iota
	withTimes
	withIntervals
)

// matrix lays benchmarks down and runtimes across.
type matrix struct {
	*index
	notes   *footnotes
	density density
}

// matrixTable gives each runtime three columns: time, ratio and the ratio's
// interval. Those that the density leaves empty are dropped.
func matrixTable(x *index, notes *footnotes, d density) table {
	m := matrix{x, notes, d}
	t := table{Keys: 1, Columns: []column{left("benchmark")}}
	for _, runtime := range x.runtimes {
		t.Columns = append(t.Columns, right(runtime), right(""), left(""))
	}
	means := meansByGroup(x)
	for _, g := range x.groups {
		for i, b := range g.benchmarks {
			r := m.benchmarkRow(b)
			if i == 0 && len(x.groups) > 1 {
				r.Heading, r.Gap = g.name, true
			}
			t.Rows = append(t.Rows, r)
		}
		t.Rows = append(t.Rows, m.groupRows(g, means)...)
	}
	t.Rows = append(t.Rows, m.closingRows(means)...)
	return t.pruned()
}

func (m matrix) benchmarkRow(b *benchmark) row {
	r := m.row("", func(runtime string) [3]cell { return m.resultCells(b, b.on(runtime)) })
	r.Cells[0] = b.titleCell()
	return r
}

// groupRows has the group's mean, unless that would repeat another row.
func (m matrix) groupRows(g *group, means meanIndex) []row {
	if g.name == "" || len(m.groups) == 1 || len(g.benchmarks) == 1 || len(means[g.name]) == 0 {
		return nil
	}
	return []row{m.meanRow("geometric mean", means[g.name], len(g.benchmarks))}
}

func (m matrix) closingRows(means meanIndex) []row {
	var rows []row
	if len(m.benchmarks) > 1 && len(means[""]) > 0 {
		rows = append(rows, m.meanRow("geometric mean of all", means[""], len(m.benchmarks)))
	}
	if m.anyContender(tiny) {
		rows = append(rows, m.emptyLoopRow("empty loop, least", slices.Min), m.emptyLoopRow("empty loop, most", slices.Max))
	}
	if len(rows) > 0 {
		rows[0].Gap = true
	}
	return rows
}

// meanIndex is by group, then by runtime.
type meanIndex map[string]map[string]schema.GeoMean

func meansByGroup(x *index) meanIndex {
	means := meanIndex{}
	for _, mean := range x.GeoMeans {
		if means[mean.Group] == nil {
			means[mean.Group] = map[string]schema.GeoMean{}
		}
		means[mean.Group][mean.Runtime] = mean
	}
	return means
}

func (m matrix) row(title string, of func(runtime string) [3]cell) row {
	r := row{Cells: cells(title)}
	for _, runtime := range m.runtimes {
		three := of(runtime)
		r.Cells = append(r.Cells, three[:]...)
	}
	return r
}

// arrange places a ratio, and as much beside it as the density allows.
func (m matrix) arrange(time, ratio cell, interval string) [3]cell {
	switch m.density {
	case ratiosOnly:
		return [3]cell{ratio}
	case withTimes:
		return [3]cell{time, ratio}
	default:
		return [3]cell{time, ratio, {Text: interval, Tone: muted}}
	}
}

func (m matrix) resultCells(b *benchmark, result *schema.Result) [3]cell {
	time := timeCell(b, result)
	if !compared(result) {
		time.Marks = m.notes.marks[result]
		return [3]cell{time}
	}
	c := result.Comparison
	ratio := cell{Text: verdictSigns[c.Verdict] + briefTimes(c.Ratio, c.Interval), Tone: verdictTones[c.Verdict], Marks: m.notes.marks[result], Order: c.Ratio}
	return m.arrange(time, ratio, ratioRange(c.Ratio, c.Interval))
}

func (m matrix) meanRow(title string, means map[string]schema.GeoMean, benchmarks int) row {
	r := m.row(title, func(runtime string) [3]cell {
		mean, ok := means[runtime]
		if !ok {
			return [3]cell{}
		}
		ratio := cell{Text: briefTimes(mean.Ratio, mean.Interval), Tone: strong}
		if mean.Benchmarks < benchmarks {
			ratio.Marks = incompleteMark
		}
		return m.arrange(cell{}, ratio, ratioRange(mean.Ratio, mean.Interval))
	})
	r.Total = true
	return r
}

func (m matrix) emptyLoopRow(title string, extreme func([]float64) float64) row {
	r := m.row(title, func(runtime string) [3]cell {
		var loops []float64
		for _, b := range m.benchmarks {
			if result := b.on(runtime); tiny(result) {
				loops = append(loops, *result.Summary.EmptyLoopNs)
			}
		}
		if len(loops) == 0 {
			return [3]cell{}
		}
		return [3]cell{{Text: emptyLoopTime(extreme(loops)), Tone: muted}}
	})
	r.Total = true
	return r
}

// incompleteMark is on a mean that lacks some of the benchmarks above it.
const incompleteMark = "*"

// matrixLegend explains the signs that the table holds.
func matrixLegend(t table) string {
	var signs, incomplete string
	for _, r := range t.Rows {
		for _, c := range r.Cells[1:] {
			if strings.ContainsAny(c.Text, "=~") {
				signs = "Before a ratio, = means the same and ~ means unclear."
			}
			if c.Marks == incompleteMark {
				incomplete = "A mean with " + incompleteMark + " covers only some of the benchmarks."
			}
		}
	}
	return join(" ", signs, incomplete)
}
