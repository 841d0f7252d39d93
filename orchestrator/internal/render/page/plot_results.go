package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// mostRatios is as many as one plot holds before it shows means instead.
const mostRatios = 40

// differenceStrip has an entry's ratio, with its interval.
func differenceStrip(x *document.Index, e document.Entry, drawnAs shape) series {
	s := seriesOf(x, e.Runtime, drawnAs, point{X: e.Ratio, Across: e.Interval})
	s.Figure = e.Whole()
	s.Figure.Result = e.Result
	return s
}

// rankingPlot gives each place a bar from zero, so that twice as long looks twice as long.
func rankingPlot(x *document.Index) plot {
	return plot{
		X:    linearAxis(withSuffix("×"), 0, 1).named(x.Wording.Noun + ", as a multiple of the first's; shorter is better"),
		Note: "Each is set against the first of its ranking, with a 95% interval. A rank counts those that are clearly ahead, and is never worse than that of a longer bar, so some share one.",
		Series: document.Map(document.Ranks(x), func(e document.Entry) series {
			s := differenceStrip(x, e, block)
			if s.Name, s.Section.Text = e.Title.Text, e.Group; e.Verdict == schema.VerdictBaseline {
				s.Figure.Text = "the reference"
			}
			return s
		}),
	}.drawn()
}

// ratioPlot starts with the overall means, then takes single benchmarks where they fit, and otherwise groups.
func ratioPlot(x *document.Index) plot {
	var overall, groups, singles []series
	without := 0
	for _, e := range x.Entries(x.Shown, x.Means) {
		s := differenceStrip(x, e, curve)
		s.Section = e.Title
		switch s.Section.Below = x.Versus(e.Baseline); {
		case e.IsMean() && e.Group != "":
			s.Section.Text = e.Group
			groups = append(groups, s)
		case e.IsMean() && e.Covers > 1:
			s.Section.Tone = document.Strong
			overall = append(overall, s)
		case e.IsMean():
		case e.Ratio > 0:
			singles = append(singles, s)
		case e.Verdict != schema.VerdictBaseline:
			without++
		}
	}
	var lacks, clipped string
	if len(singles) > mostRatios {
		singles, lacks = groups, "Only means are drawn; the table has all "+document.Plural(len(singles), "comparison")+"."
	} else if without > 0 {
		lacks = "The table has " + document.Plural(without, "more result") + " with no difference to draw."
	}
	p := plot{X: logAxis(withSuffix("×"), 0.95, 1.05).named("times as much; left of 1× is less"), Reference: 1, Series: append(overall, singles...)}.drawn()
	if x.Wording.IsSpeed() {
		p.X.Ticks, p.X.Name = mirroredTicks(p.X), "← times as fast · times as slow → (log scale)"
	}
	for _, s := range p.Series {
		if bar := s.Points[0].Across; bar != nil && (!p.X.holds(bar.Low) || !p.X.holds(bar.High)) {
			clipped = "One that touches an edge goes on beyond it."
		}
	}
	p.Note = document.Join(" ", "Bars are 95% intervals.", clipped, lacks)
	return p
}

// mirroredTicks count up from 1 to both sides, so that "2× as fast" lies at a tick of 2×.
func mirroredTicks(a *axis) []tick {
	low, high := a.bounds()
	half := logAxis(nil, 1, math.Pow(10, max(-low, high)))
	for most := 4; ; most-- {
		ticks := []tick{{a.At(1), "1×"}}
		for _, factor := range half.roundValues(most) {
			for _, value := range []float64{factor, 1 / factor} {
				if factor > 1+1e-9 && a.holds(value) {
					ticks = append(ticks, tick{a.At(value), round(factor) + "×"})
				}
			}
		}
		slices.SortFunc(ticks, func(a, b tick) int { return cmp.Compare(a.At, b.At) })
		if kept := spaced(ticks, leastTrackWidth, levelRoom); len(kept) == len(ticks) || most == 2 {
			return kept
		}
	}
}

// described says a figure with its spread.
func described(b *document.Benchmark, r *schema.Result, f *schema.Figure) string {
	return document.Join(" ", document.MeasureCell(b, r, f.Measure).Text, document.Spread(f.Value, f.Interval))
}

// memoryPlots set time against resident memory, for each benchmark with several contenders to choose from.
func memoryPlots(x *document.Index) (plots []plot) {
	for _, b := range x.Benchmarks {
		p := plot{Title: b.Title, X: figureAxis(linearAxis, document.WordingOf(schema.MeasureRSS), 0).named("resident memory"), Y: linearAxis(roundTime, 0).named("time per operation")}
		for _, r := range b.Results {
			if time, memory := document.FigureOf(r, schema.MeasureTime), document.FigureOf(r, schema.MeasureRSS); memory != nil {
				s := seriesOf(x, r.Runtime, curve, point{X: memory.Value, Y: time.Value, Across: memory.Interval, Up: time.Interval})
				// The legend holds the figures, since a finger cannot point at a marker to see them.
				s.Name += ": " + described(b, r, time) + ", " + described(b, r, memory)
				p.Series = append(p.Series, s)
			}
		}
		if len(p.Series) > 1 {
			plots = append(plots, p.drawn())
		}
	}
	return plots
}

// speedUpPlots put series together only if they share an ideal line. A name has the same style in all.
func speedUpPlots(x *document.Index) (plots []plot) {
	style := map[string]int{}
	for _, alike := range document.GroupBy(document.ThreadScaling(x), func(s document.ThreadSeries) string { return fmt.Sprint(s.Benchmark.Anchor, " ", s.Points[0].Threads) }) {
		fewest := alike[0].Points[0].Threads
		p := plot{Title: alike[0].Benchmark.Title, X: linearAxis(round).named("threads"), Y: linearAxis(withSuffix("×"), 0).named("speed-up over " + document.Plural(fewest, "thread"))}
		var missing []string
		for _, s := range alike {
			if _, seen := style[s.Name]; !seen {
				style[s.Name] = len(style) % styles
			}
			c := series{Name: s.Name, Style: style[s.Name]}
			for i, at := range s.Points {
				p.X.mark(float64(at.Threads), strconv.Itoa(at.Threads))
				if with := " with " + document.Plural(at.Threads, "thread"); i > 0 && at.Withheld != "" {
					missing = append(missing, s.Name+with+", which is "+at.Unclear())
				} else {
					c.Points = append(c.Points, point{X: float64(at.Threads), Y: at.SpeedUp, Up: at.Interval, Tip: document.Times(at.SpeedUp, at.Interval) + with})
				}
			}
			p.Series = append(p.Series, c)
		}
		p.Series = append(p.Series, series{Name: "ideal", Shape: ideal, Points: []point{{X: p.X.low, Y: 1}, {X: p.X.high, Y: p.X.high / p.X.low}}})
		p.Note = notDrawn(missing)
		plots = append(plots, p.drawn())
	}
	return plots
}
