package document

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/schema"
)

func seriesTable(h *history.History) Table {
	t := NewTable("Over time", 2, "benchmark", "runtime", "time", ">oldest", ">newest", ">reports", ">steps", "note")
	for _, s := range h.Series {
		oldest, newest := s.Points[0], s.Points[len(s.Points)-1]
		cells := t.Add(s.Title(), s.Runtime, sparkline(s.Points, len(h.Reports)), duration(oldest.TimeNs), duration(newest.TimeNs), strconv.Itoa(len(s.Points))).Cells
		if len(s.Steps) > 0 {
			cells[6] = Cell{Text: strconv.Itoa(len(s.Steps)), Tone: Strong}
		}
		switch {
		case s.Status != schema.StatusOK:
			cells[7] = Cell{Text: "last result: " + string(s.Status), Tone: Bad}
		case s.Stray != 0:
			cells[7] = Cell{Text: "newest is " + Shift(s.Stray) + " against its level", Tone: Caution}
		case newest.Report < len(h.Reports)-1:
			cells[7] = Cell{Text: "last in " + Revision(h, newest.Report), Tone: Muted}
		}
	}
	return t.Pruned()
}

// sparkline gives a bar to each stretch of reports, the same in every row. A bar is as
// high as the middle time of its stretch, and a stretch without one gets a dot.
func sparkline(points []history.Point, reports int) string {
	// leastRange keeps a percent of noise from filling the whole height.
	const mostBars, leastRange = 24, 1.1
	stretches := make([][]float64, min(reports, mostBars))
	for _, p := range points {
		i := p.Report * len(stretches) / reports
		stretches[i] = append(stretches[i], p.TimeNs)
	}
	low, high := math.Inf(1), 0.0
	for _, times := range stretches {
		if slices.Sort(times); len(times) > 0 {
			low, high = min(low, times[len(times)/2]), max(high, times[len(times)/2])
		}
	}
	bars := []rune("▁▂▃▄▅▆▇█")
	var line strings.Builder
	for _, times := range stretches {
		if len(times) == 0 {
			line.WriteRune('·')
			continue
		}
		share := (math.Log(times[len(times)/2]) - math.Log(low)) / max(math.Log(high)-math.Log(low), math.Log(leastRange))
		line.WriteRune(bars[int(math.Round(share*float64(len(bars)-1)))])
	}
	return line.String()
}

// PointTime gives a time with its interval, as in "1.00 µs ±1.0%".
func PointTime(p history.Point) string {
	return Join(" ", HeadlineTime(&Benchmark{}, &schema.Summary{TimeNs: p.TimeNs, TimeInterval: p.Interval}), Spread(p.TimeNs, p.Interval))
}

// StepLabel marks a step in a plot. Below is what pointing at it shows.
func StepLabel(h *history.History, s *history.Series, step history.Step) Cell {
	label := changeCell(step.Ratio())
	label.Below = s.Runtime + ": " + label.Text + " between " + Revision(h, step.Before) + " and " + Revision(h, step.After)
	return label
}

// SwitchLabel is StepLabel for a change of setup.
func SwitchLabel(h *history.History, s history.Switch) Cell {
	label := Cell{Text: "suite", Tone: Caution, Below: switchRemark(h, s).Text}
	switch {
	case s.From.Machine != s.To.Machine:
		label.Text = "machine"
	case s.Runtime != "":
		label.Text = "runtime"
	}
	return label
}
