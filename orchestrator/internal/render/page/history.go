package page

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

const (
	// mostMarked is how many reports still get a marker and an error bar each.
	mostMarked = 40
	// mostDrawn is how many points a line keeps.
	mostDrawn = 250
)

// overTime is the whole page of a history, and part of a report's trend.
type overTime struct {
	document.History
	Title   string
	Reports document.Table
	Charts  []chart
}

// WriteHistory draws many reports over time.
func WriteHistory(w io.Writer, h *history.History) error {
	var runtimes document.Ordered[*history.Series]
	for _, s := range h.Series {
		runtimes.Add(s.Runtime, s)
	}
	if err := document.CheckWidth("the page", len(runtimes.Keys)); err != nil {
		return err
	}
	return execute(w, "history", newOverTime(&document.Index{RuntimeNames: runtimes.Keys}, h))
}

// newOverTime plots the runtimes of x, in the styles that they have there.
func newOverTime(x *document.Index, h *history.History) overTime {
	o := overTime{History: document.OfHistory(h), Title: "orchestrate history", Reports: document.ReportsTable(h)}
	var benchmarks document.Ordered[*history.Series]
	for _, s := range h.Series {
		if slices.Contains(x.RuntimeNames, s.Runtime) {
			benchmarks.Add(s.Key(), s)
		}
	}
	// Benchmarks with a step come first.
	for _, stepped := range []bool{true, false} {
		for _, key := range benchmarks.Keys {
			series := benchmarks.Values[key]
			if stepped == slices.ContainsFunc(series, func(s *history.Series) bool { return len(s.Steps) > 0 }) {
				o.Charts = append(o.Charts, historyChart(x, h, series))
			}
		}
	}
	return o
}

// historyChart draws one benchmark's times, with their levels, steps and changes of setup.
func historyChart(x *document.Index, h *history.History, series []*history.Series) chart {
	byRuntime := map[string][]estimate{}
	for _, s := range series {
		for _, p := range s.Points {
			e := estimate{point: point{float64(p.Report + 1), p.TimeNs}, interval: p.Interval}
			if len(h.Reports) <= mostMarked {
				e.tip = document.PointTime(p) + " at " + document.Revision(h, p.Report)
			}
			byRuntime[s.Runtime] = append(byRuntime[s.Runtime], e)
		}
	}
	up := logAxis(roundTime).named("time per operation")
	c, across := reportsChart(x, h, series[0].Title(), up, byRuntime)
	for _, s := range series {
		if len(s.Steps) > 0 {
			var levels string
			for _, level := range s.Levels {
				levels += path(across, up, []point{{float64(level.From + 1), level.TimeNs}, {float64(level.To + 1), level.TimeNs}})
			}
			c.Levels = append(c.Levels, line{styleOf(x, s.Runtime), levels})
		}
		for _, step := range s.Steps {
			c.Shades = append(c.Shades, span{across.at(float64(step.Earliest + 1)), across.at(float64(step.Latest + 1))})
			c.Rules = append(c.Rules, rule{At: across.at(float64(step.Before+step.After)/2 + 1), Label: document.StepLabel(h, s, step)})
		}
	}
	for _, s := range h.Switches {
		if s.Runtime == "" || byRuntime[s.Runtime] != nil {
			c.Rules = append(c.Rules, rule{At: across.at(float64(s.At) + 0.5), Label: document.SwitchLabel(h, s)})
		}
	}
	c.Tiers = stagger(c.Rules)
	return c
}

// stagger lifts each step's label to the lowest tier on which it touches no other, and
// gives the number of tiers. A step that finds none keeps its line, and its row in the table.
func stagger(rules []rule) (tiers int) {
	const mostTiers = 3
	slices.SortStableFunc(rules, func(a, b rule) int { return cmp.Compare(a.At, b.At) })
	var ends []float64
	for i := range rules {
		r := &rules[i]
		at, half := float64(r.At)*leastChartWidth/100, levelRoom(tick{Label: r.Label.Text})/2
		r.Tier = slices.IndexFunc(ends, func(end float64) bool { return end <= at-half })
		switch {
		case r.Tier >= 0:
			ends[r.Tier] = at + half
		case len(ends) < mostTiers:
			r.Tier, ends = len(ends), append(ends, at+half)
		default:
			r.Tier, r.Label.Text = 0, ""
		}
	}
	return len(ends)
}

// reportsChart has the reports along its x axis, at 1, 2 and so on.
func reportsChart(x *document.Index, h *history.History, title string, up *axis, byRuntime map[string][]estimate) (chart, *axis) {
	order := "reports, oldest first"
	if !h.Dated {
		order = "reports, in the order given"
	}
	across := linearAxis(round).named(order).marked(reportNames(h))
	draw := estimateChart
	if len(h.Reports) > mostMarked {
		draw = lineChart
	}
	return draw(title, across, up, runtimeCurves(x, byRuntime)), across
}

// reportNames are commits, unless two reports would share one. Files lose the folders that all have in common.
func reportNames(h *history.History) []labelled {
	commits := map[string]bool{}
	folder, _ := filepath.Split(h.Reports[0].Name)
	for _, r := range h.Reports {
		commits[r.Commit] = true
		for !strings.HasPrefix(r.Name, folder) {
			folder, _ = filepath.Split(folder[:len(folder)-1])
		}
	}
	names := make([]labelled, len(h.Reports))
	for i, r := range h.Reports {
		names[i] = labelled{float64(i + 1), r.Name[len(folder):]}
		if len(commits) == len(h.Reports) && !commits[""] {
			names[i].text = document.Revision(h, i)
		}
	}
	return names
}

// lineChart is estimateChart for more points than markers have room for.
func lineChart(title string, across, up *axis, curves []curve) chart {
	points := make([][]point, len(curves))
	for i, curve := range curves {
		for _, e := range curve.estimates {
			points[i] = append(points[i], e.point)
		}
		includePoints(across, up, points[i])
	}
	c := newChart(title, across, up, 6)
	for i, curve := range curves {
		c.Lines = append(c.Lines, line{curve.style, path(across, up, thinned(points[i], mostDrawn))})
		c.Legend = append(c.Legend, legendEntry{curve.style, curve.name})
	}
	return c
}
