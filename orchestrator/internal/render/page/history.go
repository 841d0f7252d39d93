package page

import (
	"io"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/history"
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
	var runtimes []string
	for _, s := range h.Series {
		if !slices.Contains(runtimes, s.Runtime) {
			runtimes = append(runtimes, s.Runtime)
		}
	}
	return execute(w, "history", newOverTime(&document.Index{RuntimeNames: runtimes}, h))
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
	up := logAxis(roundTime)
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
			c.Rules = append(c.Rules, rule{across.at(float64(step.Before+step.After)/2 + 1), document.StepLabel(h, s, step)})
		}
	}
	for _, s := range h.Switches {
		if s.Runtime == "" || byRuntime[s.Runtime] != nil {
			c.Rules = append(c.Rules, rule{across.at(float64(s.At) + 0.5), document.SwitchLabel(h, s)})
		}
	}
	return c
}

// reportsChart has the reports, numbered from 1, along its x axis.
func reportsChart(x *document.Index, h *history.History, title string, up *axis, byRuntime map[string][]estimate) (chart, *axis) {
	across := linearAxis(round, 1, float64(len(h.Reports)))
	label := "report, from " + document.Revision(h, 0) + " to " + document.Revision(h, len(h.Reports)-1)
	draw := estimateChart
	if len(h.Reports) > mostMarked {
		draw = lineChart
	}
	c := draw(x, title, label, across, up, byRuntime)
	c.X = slices.DeleteFunc(c.X, func(t tick) bool {
		number, err := strconv.Atoi(t.Label)
		return err != nil || number < 1 || number > len(h.Reports)
	})
	return c, across
}

// lineChart is estimateChart for more points than markers have room for.
func lineChart(x *document.Index, title, xLabel string, across, up *axis, byRuntime map[string][]estimate) chart {
	points := map[string][]point{}
	for runtime, estimates := range byRuntime {
		for _, e := range estimates {
			points[runtime] = append(points[runtime], e.point)
		}
		includePoints(across, up, points[runtime])
	}
	c := newChart(title, xLabel, across, up, 6)
	for _, runtime := range x.RuntimeNames {
		if style := styleOf(x, runtime); points[runtime] != nil {
			c.Lines = append(c.Lines, line{style, path(across, up, thinned(points[runtime], mostDrawn))})
			c.Legend = append(c.Legend, legendEntry{style, runtime})
		}
	}
	return c
}
