package render

import (
	"slices"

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
		t.Columns = append(t.Columns, right(runtime), right(""), right(""))
	}
	means := meansByGroup(x)
	for _, g := range x.groups {
		for i, b := range g.benchmarks {
			r := m.row(b.title, func(runtime string) [3]cell { return m.resultCells(b, b.on(runtime)) })
			if i == 0 && len(x.groups) > 1 {
				r.Heading, r.Gap = g.name, true
			}
			t.Rows = append(t.Rows, r)
		}
		if g.name != "" && len(x.groups) > 1 && len(g.benchmarks) > 1 && len(means[g.name]) > 0 {
			t.Rows = append(t.Rows, m.meanRow("geometric mean", means[g.name], len(g.benchmarks)))
		}
	}
	var closing []row
	if len(x.benchmarks) > 1 && len(means[""]) > 0 {
		closing = append(closing, m.meanRow("geometric mean of all", means[""], len(x.benchmarks)))
	}
	if x.anyContender(tiny) {
		closing = append(closing, m.emptyLoopRow("empty loop, least", slices.Min), m.emptyLoopRow("empty loop, most", slices.Max))
	}
	if len(closing) > 0 {
		closing[0].Gap = true
	}
	t.Rows = append(t.Rows, closing...)
	return t.pruned()
}

func meansByGroup(x *index) map[string]map[string]schema.GeoMean {
	means := map[string]map[string]schema.GeoMean{}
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
	ratio := cell{Text: verdictSigns[c.Verdict] + times(c.Ratio, c.Interval), Tone: verdictTones[c.Verdict], Marks: m.notes.marks[result]}
	return m.arrange(time, ratio, spread(c.Ratio, c.Interval))
}

func (m matrix) meanRow(title string, means map[string]schema.GeoMean, benchmarks int) row {
	r := m.row(title, func(runtime string) [3]cell {
		mean, ok := means[runtime]
		if !ok {
			return [3]cell{}
		}
		ratio := cell{Text: times(mean.Ratio, mean.Interval), Tone: strong}
		if mean.Benchmarks < benchmarks {
			ratio.Marks = incompleteMark
		}
		return m.arrange(cell{}, ratio, spread(mean.Ratio, mean.Interval))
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

func matrixLegend(t table) string {
	legend := "Before a ratio, = means the same and ~ means unclear; the rest are faster or slower."
	for _, r := range t.Rows {
		if slices.ContainsFunc(r.Cells, func(c cell) bool { return c.Marks == incompleteMark }) {
			return legend + " A mean with " + incompleteMark + " covers only some of the benchmarks."
		}
	}
	return legend
}
