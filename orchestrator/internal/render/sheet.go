package render

import (
	"iter"
	"math"
)

// sheet is a table for machines and spreadsheets: nothing in it is rounded.
type sheet struct {
	header []string
	// rows may reuse the slice that it yields.
	rows iter.Seq[[]value]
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

func chooseSheet(x *index, options Options) sheet {
	switch {
	case options.Format == Samples:
		return samplesSheet(x)
	case options.View == Matrix:
		return matrixSheet(x)
	case options.View == Window, options.Format == TSV && x.wantsWindow(options.View):
		return windowSheet(x)
	}
	return summarySheet(x)
}

// windowSheet is the classic table, in which a test is one sample.
func windowSheet(x *index) sheet {
	header := []string{
		"function", "mean ns", "median ns", "standard deviation", "mean runs per test",
		"mean test time in ms", "number of tests", "mean collections per test", "runtime", "status",
	}
	return sheet{header, func(yield func([]value) bool) {
		for result := range x.contenders {
			figures := make([]value, 7)
			if s := result.Summary; timed(result) {
				figures = []value{
					number(s.MeanNs), number(s.MedianNs), optional(s.StdDevNs), optional(s.OpsPerSample),
					optional(s.SampleNs).inMs(), number(s.Samples), optional(s.GCPerSample),
				}
			}
			r := append([]value{textValue(result.Title())}, figures...)
			if !yield(append(r, textValue(result.Runtime), textValue(result.Status))) {
				return
			}
		}
	}}
}

// matrixSheet has each runtime's ratio, then each runtime's time.
func matrixSheet(x *index) sheet {
	header := []string{"group", "benchmark"}
	for _, suffix := range []string{" ratio", " time_ns"} {
		for _, runtime := range x.runtimes {
			header = append(header, runtime+suffix)
		}
	}
	means := meansByGroup(x)
	return sheet{header, func(yield func([]value) bool) {
		yieldMeans := func(group string) bool {
			r := make([]value, len(header))
			r[0], r[1] = textValue(group), textValue("geometric mean")
			for i, runtime := range x.runtimes {
				if mean, ok := means[group][runtime]; ok {
					r[2+i] = number(mean.Ratio)
				}
			}
			return len(means[group]) == 0 || yield(r)
		}
		for _, g := range x.groups {
			for _, b := range g.benchmarks {
				if !yield(append([]value{textValue(g.name), textValue(b.title)}, matrixValues(x, b)...)) {
					return
				}
			}
			if g.name != "" && !yieldMeans(g.name) {
				return
			}
		}
		yieldMeans("")
	}}
}

func matrixValues(x *index, b *benchmark) []value {
	values := make([]value, 2*len(x.runtimes))
	for i, runtime := range x.runtimes {
		switch result := b.on(runtime); {
		case timed(result):
			values[len(x.runtimes)+i] = number(result.Summary.TimeNs)
			if result.Comparison != nil {
				values[i] = number(result.Comparison.Ratio)
			}
		case result != nil:
			values[i] = textValue(result.Status)
		}
	}
	return values
}
