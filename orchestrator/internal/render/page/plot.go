package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// A path's whole numbers run up to these, as in the template's viewBox.
	pathWidth, pathHeight = 500, 200
	// styles is the number of colours, each with its own marker.
	styles = 8
	// mostPoints is shared by the plain lines of one plot.
	mostPoints = 250
	// reach is how many times further than its point an interval may stretch an axis. One
	// that reaches towards zero must not flatten a log plot.
	reach = 2
)

// plot is any of the page's drawings, in the values of its data. Without a Y axis, each
// series is a labelled strip over X.
type plot struct {
	Title string
	// Note says how to read the plot, and what it lacks.
	Note   string
	X, Y   *axis
	Series []series
	// Shades cover the parts of X that count for no result, or in which a step may lie.
	Shades []schema.Interval
	Rules  []rule
	// Reference is where no difference lies on a strip. It is 0 in a plot without one.
	Reference float64
	// small plots have fewer ticks.
	small bool
}

// shape is how a series is drawn. The values are CSS classes.
type shape string

const (
	// curve is a line with markers and error bars, or on a strip only those.
	curve shape = ""
	// line has more points than markers have room for.
	line shape = "line"
	// level is drawn over the others, and ideal is a dashed line to compare them with.
	level, ideal shape = "level", "ideal"
	// A block reaches from zero to its point. An area is a histogram of points, whose Y is their weight.
	block, area shape = "block", "area"
)

type series struct {
	// Name is in the legend, followed by Remark, or labels the strip.
	Name, Remark string
	Style        int
	Shape        shape
	Points       []point
	// Section is the title that neighbouring strips share, and Figure says in words what this one shows.
	Section, Figure document.Cell
	// Path is set by drawn, which keeps only the Points that get a marker.
	Path string
}

type point struct {
	X, Y float64
	// Across and Up are the intervals of X and of Y.
	Across, Up *schema.Interval
	Tip        string
}

// rule is an upright line.
type rule struct {
	X     float64
	Label document.Cell
	// Tier lifts a label above those that it would touch.
	Tier int
}

// drawn fits the axes to the series, and lays out what the template cannot.
func (p plot) drawn() plot {
	for _, s := range p.Series {
		for _, at := range s.Points {
			if p.X.includeWith(at.X, at.Across); p.Y != nil {
				p.Y.includeWith(at.Y, at.Up)
			}
		}
	}
	most := 6
	if p.small {
		most = 4
	}
	if p.Y == nil {
		p.X.placeTicks(most, leastTrackWidth)
	} else {
		p.X.placeTicks(most, leastChartWidth)
		p.Y.Ticks = document.Map(p.Y.ticks(most), func(t tick) tick { return tick{100 - t.At, t.Label} })
	}
	for i := range p.Series {
		s := &p.Series[i]
		switch {
		case s.Shape == area:
			s.Path, s.Points = histogram(p.X, s.Points), nil
		case s.Shape != curve && s.Shape != block:
			s.Path, s.Points = p.path(thinned(s.Points, max(mostPoints/len(p.Series), 20))...), nil
		case p.Y != nil:
			s.Path = p.path(s.Points...) + strings.Join(document.Map(s.Points, p.errorBars), "")
		}
	}
	p.stagger()
	return p
}

// Down is the position of a value of Y, from the top.
func (p plot) Down(y float64) position { return 100 - p.Y.At(y) }

// Sections has the strips that share a title together.
func (p plot) Sections() [][]series {
	return document.GroupBy(p.Series, func(s series) string { return s.Section.Anchor + "\x00" + s.Section.Text + "\x00" + s.Section.Below })
}

// Legend has the series with a name.
func (p plot) Legend() []series {
	return document.Filter(p.Series, func(s series) bool { return s.Name != "" })
}

// Tiers counts the rows of labels above the rules.
func (p plot) Tiers() (tiers int) {
	for _, r := range p.Rules {
		tiers = max(tiers, r.Tier+1)
	}
	return tiers
}

func (p plot) errorBars(at point) (bars string) {
	if at.Up != nil {
		bars = p.path(point{X: at.X, Y: at.Up.Low}, point{X: at.X, Y: at.Up.High})
	}
	if at.Across != nil {
		bars += p.path(point{X: at.Across.Low, Y: at.Y}, point{X: at.Across.High, Y: at.Y})
	}
	return bars
}

// path joins points in small relative steps, which is what keeps the page light.
func (p plot) path(points ...point) string {
	var out strings.Builder
	var lastX, lastY int
	for i, at := range points {
		x, y := int(math.Round(float64(p.X.At(at.X))*pathWidth/100)), int(math.Round(float64(p.Down(at.Y))*pathHeight/100))
		if i == 0 {
			fmt.Fprintf(&out, "M%d %dl0 0", x, y)
		} else {
			fmt.Fprintf(&out, " %d %d", x-lastX, y-lastY)
		}
		lastX, lastY = x, y
	}
	return strings.ReplaceAll(out.String(), " -", "-")
}

// thinned keeps the lowest and the highest point of each stretch, so that no spike is lost.
func thinned(points []point, most int) (kept []point) {
	if len(points) <= most {
		return points
	}
	byY := func(a, b point) int { return cmp.Compare(a.Y, b.Y) }
	for stretch := range slices.Chunk(points, 2*len(points)/most+1) {
		kept = append(kept, slices.MinFunc(stretch, byY), slices.MaxFunc(stretch, byY))
	}
	slices.SortStableFunc(kept, byX)
	return kept
}

func byX(a, b point) int { return cmp.Compare(a.X, b.X) }

// histogram gives even a single sample a visible bar: the rare ones matter.
func histogram(a *axis, points []point) string {
	const histogramBins = 100
	const leastHeight, binWidth = pathHeight / 12, pathWidth / histogramBins
	bins := make([]float64, histogramBins)
	for _, at := range points {
		bins[min(int(a.At(at.X)*histogramBins/100), histogramBins-1)] += at.Y
	}
	tallest := slices.Max(bins)
	var out strings.Builder
	for i, weight := range bins {
		if weight > 0 {
			fmt.Fprintf(&out, "M%d %dv-%.0fh%dV%dz", i*binWidth, pathHeight, max(math.Round(pathHeight*weight/tallest), leastHeight), binWidth, pathHeight)
		}
	}
	return out.String()
}

// stagger lifts each rule's label to the lowest tier on which it touches no other. A
// step that finds none keeps its line, and its row in the table.
func (p plot) stagger() {
	slices.SortStableFunc(p.Rules, func(a, b rule) int { return cmp.Compare(a.X, b.X) })
	ends := slices.Repeat([]float64{math.Inf(-1)}, 3)
	for i := range p.Rules {
		r := &p.Rules[i]
		at, half := float64(p.X.At(r.X))*leastChartWidth/100, levelRoom(tick{Label: r.Label.Text})/2
		if r.Tier = slices.IndexFunc(ends, func(end float64) bool { return end <= at-half }); r.Tier >= 0 {
			ends[r.Tier] = at + half
		} else {
			r.Tier, r.Label.Text = 0, ""
		}
	}
}

// seriesOf has the runtime's name and its style, which is the same in every plot of the page.
func seriesOf(x *document.Index, runtime string, drawnAs shape, points ...point) series {
	return series{Name: runtime, Style: max(slices.Index(x.RuntimeNames, runtime), 0) % styles, Shape: drawnAs, Points: points}
}

// runtimeSeries are in the order of the page's runtimes.
func runtimeSeries(x *document.Index, drawnAs shape, byRuntime map[string][]point) []series {
	all := document.Map(x.RuntimeNames, func(runtime string) series { return seriesOf(x, runtime, drawnAs, byRuntime[runtime]...) })
	return document.Filter(all, func(s series) bool { return len(s.Points) > 0 })
}

func notDrawn(missing []string) string {
	if len(missing) == 0 {
		return ""
	}
	return "Not drawn: " + strings.Join(missing, "; ") + "."
}
