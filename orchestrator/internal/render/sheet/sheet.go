// Package sheet exports a report for programs and spreadsheets.
//
// A [Sheet] is a header and rows of values. Nothing in it is rounded, and what is unknown
// is empty, never 0. [Summary], [Samples], [Matrix] and [Window] each choose the rows;
// any of them can then be written as CSV or TSV, and a workbook holds several. Rows are
// made as they are written, since a report can hold millions of samples.
//
// Scripts rely on the columns, so a new one goes at the end. Go's benchmark format is
// here too, because it is also read by a program.
package sheet

import (
	"math"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

// Sheet is a table for machines and spreadsheets: nothing in it is rounded.
type Sheet struct {
	header []string
	// rows may reuse the slice that it emits.
	rows func(emit func(...value))
}

// value is a number, text, or the empty text for what is unknown.
type value struct {
	text     string
	number   float64
	isNumber bool
}

func textValue[T ~string](text T) value { return value{text: string(text)} }

func number[T int | int64 | uint64 | float64](n T) value {
	if f := float64(n); !math.IsNaN(f) && !math.IsInf(f, 0) {
		return value{number: f, isNumber: true}
	}
	return value{}
}

func optional(n *float64) value {
	if n == nil {
		return value{}
	}
	return number(*n)
}

// inMs converts from nanoseconds.
func (v value) inMs() value {
	v.number /= 1e6
	return v
}

// Window is the classic table, in which a test is one sample.
func Window(x *document.Index) Sheet {
	header := []string{
		"function", "mean ns", "median ns", "standard deviation", "mean runs per test",
		"mean test time in ms", "number of tests", "mean collections per test", "runtime", "status",
	}
	return Sheet{header, func(emit func(...value)) {
		for result := range x.Contenders {
			row := []value{0: textValue(result.Title()), 8: textValue(result.Runtime), textValue(result.Status)}
			if s := result.Summary; document.Timed(result) {
				copy(row[1:], []value{
					number(s.MeanNs), number(s.MedianNs), optional(s.StdDevNs), optional(s.OpsPerSample),
					optional(s.SampleNs).inMs(), number(s.Samples), optional(s.GCPerSample),
				})
			}
			emit(row...)
		}
	}}
}

// Matrix has each runtime's ratio, then each runtime's figure.
func Matrix(x *document.Index) Sheet {
	if !x.FitsMatrix() {
		return Sheet{[]string{x.NoMatrix()}, func(func(...value)) {}}
	}
	header := []string{"group", "benchmark"}
	for _, suffix := range []string{" ratio", " " + figureName(x.Wording)} {
		for _, runtime := range x.RuntimeNames {
			header = append(header, runtime+suffix)
		}
	}
	return Sheet{header, func(emit func(...value)) {
		for _, l := range x.ByGroup(document.Pivot(x.Entries(x.Benchmarks, x.Means), document.RuntimesAcross)) {
			row := make([]value, len(header))
			row[0], row[1] = textValue(l.Group), textValue(l.Title.Text)
			for i, runtime := range x.RuntimeNames {
				row[2+i], row[2+len(x.RuntimeNames)+i] = matrixValues(x, l.On[runtime])
			}
			emit(row...)
		}
	}}
}

func matrixValues(x *document.Index, e document.Entry) (against, figure value) {
	switch r := e.Result; {
	case e.IsMean():
		against = number(e.Ratio)
	case document.Timed(r):
		against, figure = ofComparison("", ratio).value(x, r), ofFigure("", x.Metric, mean).value(x, r)
	case r != nil:
		against = textValue(r.Status)
	}
	return against, figure
}

// environmentSheet opens with what the other sheets have no column for.
func environmentSheet(x *document.Index) Sheet {
	return Sheet{[]string{"name", "value"}, func(emit func(...value)) {
		for _, b := range append([]document.Block{{Remarks: document.Alerts(x)}}, document.Gate(x, false)...) {
			for _, r := range b.Remarks {
				emit(textValue(strings.TrimSuffix(r.Label, ":")), textValue(document.Join("\n", r.Text, strings.Join(r.Lines, "\n"), r.Command)))
			}
		}
		for _, f := range document.Environment(x) {
			emit(textValue(f.Name), textValue(f.Value))
		}
	}}
}
