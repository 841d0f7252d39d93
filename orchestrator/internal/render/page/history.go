package page

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// mostMarked is how many reports still get a marker and an error bar each.
const mostMarked = 40

// overTime is the whole page of a history, and part of a report's trend.
type overTime struct {
	document.History
	Title   string
	Reports document.Table
	Plots   []plot
}

// WriteHistory draws many reports over time.
func WriteHistory(w io.Writer, h *history.History) error {
	runtimes := lists.Distinct(document.Map(h.Series, func(s *history.Series) string { return s.Runtime }))
	if err := document.CheckWidth("the page", len(runtimes)); err != nil {
		return err
	}
	return execute(w, "history", nil, newOverTime(&document.Index{RuntimeNames: runtimes}, h))
}

// newOverTime plots the runtimes of x, in the styles that they have there.
func newOverTime(x *document.Index, h *history.History) overTime {
	o := overTime{History: document.OfHistory(h), Title: "orchestrate history", Reports: document.ReportsTable(h)}
	benchmarks := document.GroupBy(document.Filter(h.Series, func(s *history.Series) bool { return slices.Contains(x.RuntimeNames, s.Runtime) }), (*history.Series).Key)
	// Benchmarks with a step come first.
	for _, stepped := range []bool{true, false} {
		for _, series := range benchmarks {
			if stepped == slices.ContainsFunc(series, func(s *history.Series) bool { return len(s.Steps) > 0 }) {
				o.Plots = append(o.Plots, historyPlot(x, h, series))
			}
		}
	}
	return o
}

// historyPlot draws one benchmark's times, with their levels, steps and changes of setup.
func historyPlot(x *document.Index, h *history.History, all []*history.Series) plot {
	byRuntime := map[string][]point{}
	for _, s := range all {
		byRuntime[s.Runtime] = document.Map(s.Points, func(p history.Point) point {
			return point{X: float64(p.Report), Y: p.TimeNs, Up: p.Interval, Tip: document.PointTime(p) + " at " + document.Revision(h, p.Report)}
		})
	}
	p := reportsPlot(x, h, all[0].Title(), logAxis(roundTime).named("time per operation"), byRuntime)
	for _, s := range document.Filter(all, func(s *history.Series) bool { return len(s.Steps) > 0 }) {
		for _, l := range s.Levels {
			flat := seriesOf(x, s.Runtime, level, point{X: float64(l.From), Y: l.TimeNs}, point{X: float64(l.To), Y: l.TimeNs})
			flat.Name = ""
			p.Series = append(p.Series, flat)
		}
		for _, step := range s.Steps {
			p.Shades = append(p.Shades, schema.Interval{Low: float64(step.Earliest), High: float64(step.Latest)})
			p.Rules = append(p.Rules, rule{X: float64(step.Before+step.After) / 2, Label: document.StepLabel(h, s, step)})
		}
	}
	for _, s := range h.Switches {
		if s.Runtime == "" || byRuntime[s.Runtime] != nil {
			p.Rules = append(p.Rules, rule{X: float64(s.At) - 0.5, Label: document.SwitchLabel(h, s)})
		}
	}
	return p.drawn()
}

// reportsPlot has the reports along its x axis, at 0, 1 and so on. They are named by their
// commits, unless two would share one. Files lose the folders that all have in common.
func reportsPlot(x *document.Index, h *history.History, title string, up *axis, byRuntime map[string][]point) plot {
	across, drawnAs := linearAxis(round).named("reports, oldest first"), curve
	if !h.Dated {
		across.Name = "reports, in the order given"
	}
	if len(h.Reports) > mostMarked {
		drawnAs = line
	}
	commits := map[string]bool{}
	folder, _ := filepath.Split(h.Reports[0].Name)
	for _, r := range h.Reports {
		commits[r.Commit] = true
		for !strings.HasPrefix(r.Name, folder) {
			folder, _ = filepath.Split(folder[:len(folder)-1])
		}
	}
	for i, r := range h.Reports {
		if len(commits) == len(h.Reports) && !commits[""] {
			across.mark(float64(i), document.Revision(h, i))
		}
		across.mark(float64(i), r.Name[len(folder):])
	}
	return plot{Title: title, X: across, Y: up, Series: runtimeSeries(x, drawnAs, byRuntime)}
}
