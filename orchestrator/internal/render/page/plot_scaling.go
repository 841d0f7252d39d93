package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// logRange is the ratio of largest to smallest from which a linear axis crowds the small ones.
const logRange = 30

// sweep is a benchmark whose param takes several values that have an order.
type sweep struct {
	param string
	// wording is that of the figure to draw.
	wording document.Wording
	cases   []*document.Benchmark
	values  map[string]float64
}

func scalingPlots(x *document.Index) (plots []plot) {
	for _, cases := range document.GroupBy(x.Benchmarks, func(b *document.Benchmark) string { return b.Results[0].Benchmark }) {
		for _, s := range sweepsOf(cases) {
			for _, s.wording = range s.figures(x) {
				plots = append(plots, s.plots(x)...)
			}
		}
	}
	return plots
}

// figures are a service's latencies where its rate varies, since nothing else of it depends on that.
func (s sweep) figures(x *document.Index) []document.Wording {
	if s.param == "rate" && slices.ContainsFunc(s.cases[0].Results, document.IsService) {
		return document.Map([]schema.Measure{schema.MeasureP50, schema.MeasureP99}, document.WordingOf)
	}
	return []document.Wording{x.Wording}
}

// sweepsOf takes the param with the most values, and any other with more than two. A
// param of two values is a choice, such as bits=32 or 64, and better shown as two lines.
func sweepsOf(cases []*document.Benchmark) []sweep {
	var byParam document.Ordered[*document.Benchmark]
	for _, b := range cases {
		for _, param := range b.Results[0].Params {
			byParam.Add(param.Name, b)
		}
	}
	var sweeps []sweep
	for _, name := range byParam.Keys {
		s := sweep{param: name, cases: byParam.Values[name]}
		texts := make([]string, len(s.cases))
		for i, b := range s.cases {
			texts[i], _ = s.split(b)
		}
		// The importer numbers benchmarks that look alike, which is no size.
		if s.values = readValues(texts); len(s.values) > 1 && name != "entry" {
			sweeps = append(sweeps, s)
		}
	}
	slices.SortStableFunc(sweeps, func(a, b sweep) int { return cmp.Compare(len(b.values), len(a.values)) })
	for len(sweeps) > 1 && len(sweeps[len(sweeps)-1].values) == 2 {
		sweeps = sweeps[:len(sweeps)-1]
	}
	return sweeps
}

// split parts the param's text from a result that has only the other params.
func (s sweep) split(b *document.Benchmark) (text string, rest *schema.Result) {
	first := b.Results[0]
	i := slices.IndexFunc(first.Params, func(p schema.Param) bool { return p.Name == s.param })
	return first.Params[i].Text, &schema.Result{Benchmark: first.Benchmark, Params: slices.Delete(slices.Clone(first.Params), i, i+1)}
}

// plots has one plot if its lines can be told apart, and else one for each combination of the other params.
func (s sweep) plots(x *document.Index) (plots []plot) {
	groups := document.GroupBy(s.cases, func(b *document.Benchmark) string {
		_, rest := s.split(b)
		return rest.Key()
	})
	// Where the other params change along with this one, no two cases lie on one line.
	if len(groups) == len(s.cases) {
		return nil
	}
	runtimes, together := len(document.GroupBy(x.Entries(s.cases, nil), func(e document.Entry) string { return e.Runtime })), 1
	if len(groups)*runtimes <= styles {
		together = len(groups)
	}
	for some := range slices.Chunk(groups, together) {
		plots = append(plots, s.plot(x, some, runtimes > 1))
	}
	return drawnIfAny(plots...)
}

// plot has a line for each runtime in each group of cases.
func (s sweep) plot(x *document.Index, groups [][]*document.Benchmark, nameRuntimes bool) plot {
	p, marks := plot{Title: groups[0][0].Results[0].Benchmark}, linearAxis(round)
	var missing []string
	for _, cases := range groups {
		byRuntime := map[string][]point{}
		for _, b := range cases {
			text, _ := s.split(b)
			at, placed := s.values[text]
			if !placed {
				missing = append(missing, b.Results[0].Params.String()+" (not a number)")
				continue
			}
			marks.mark(at, text)
			for _, r := range b.Results {
				if f := document.FigureOf(r, s.wording.Measure); document.IsBound(r, s.wording.Measure) {
					missing = append(missing, r.Params.String()+" on "+r.Runtime+" (only a lower limit)")
				} else if f != nil {
					byRuntime[r.Runtime] = append(byRuntime[r.Runtime], point{X: at, Y: f.Value, Up: f.Interval, Tip: described(b, r, f) + " at " + s.param + "=" + text})
				} else {
					missing = append(missing, r.Params.String()+" on "+r.Runtime+" ("+document.MeasureCell(b, r, s.wording.Measure).Text+")")
				}
			}
		}
		_, rest := s.split(cases[0])
		for _, c := range runtimeSeries(x, curve, byRuntime) {
			switch slices.SortStableFunc(c.Points, byX); {
			case len(groups) == 1:
				p.Title = rest.Title()
			case nameRuntimes:
				c.Style, c.Name = len(p.Series), c.Name+", "+rest.Params.String()
			default:
				c.Style, c.Name = len(p.Series), rest.Params.String()
			}
			p.Series = append(p.Series, c)
		}
	}
	p.X, p.Y = shapeKeepingAxes(marks, p.Series, s.wording)
	p.X, p.Y, p.Note = p.X.named(s.param), p.Y.named(s.wording.Quantity()), notDrawn(missing)
	for i, c := range p.Series {
		p.Series[i].Remark = growth(c.Points, s.param)
	}
	p.Series = append(p.Series, proportional(p.Series)...)
	return p
}

// growth is such as "goes as n^1.98": the power that leads from the first point to the last.
func growth(points []point, param string) string {
	points = document.Filter(points, isPositive)
	if len(points) < 2 || points[0].X == points[len(points)-1].X {
		return ""
	}
	first, last := points[0], points[len(points)-1]
	power := math.Log(last.Y/first.Y) / math.Log(last.X/first.X)
	return fmt.Sprintf("goes as %s^%.2f", param, math.Round(100*power)/100+0)
}

func isPositive(at point) bool { return at.X > 0 && at.Y > 0 }

// proportional is a reference line from the lowest of the first points, which ends where it would leave the plot.
func proportional(curves []series) []series {
	points := document.Filter(slices.Concat(document.Map(curves, func(c series) []point { return c.Points })...), isPositive)
	if len(points) < 2 {
		return nil
	}
	byY := func(a, b point) int { return cmp.Compare(a.Y, b.Y) }
	from := slices.MinFunc(points, func(a, b point) int { return cmp.Or(byX(a, b), byY(a, b)) })
	// It rises by half at least, or beside flat lines it would be a dot.
	factor := min(slices.MaxFunc(points, byX).X/from.X, max(slices.MaxFunc(points, byY).Y/from.Y, 1.5))
	return []series{{Name: "in proportion", Shape: ideal, Points: []point{{X: from.X, Y: from.Y}, {X: factor * from.X, Y: factor * from.Y}}}}
}

// shapeKeepingAxes are both logarithmic or both linear from zero. Either way, a figure
// that grows in proportion to the param is a straight line.
func shapeKeepingAxes(values *axis, curves []series, w document.Wording) (across, up *axis) {
	across, up = linearAxis(round, 0, values.low, values.high), figureAxis(linearAxis, w, 0)
	hasZero := slices.ContainsFunc(curves, func(c series) bool { return slices.ContainsFunc(c.Points, func(at point) bool { return at.Y <= 0 }) })
	if values.low > 0 && !hasZero && values.high >= logRange*values.low {
		across, up = logAxis(round, values.low, values.high), figureAxis(logAxis, w)
	}
	across.marks = values.marks
	return across, up
}
