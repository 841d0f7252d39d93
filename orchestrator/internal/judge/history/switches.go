package history

import (
	"cmp"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
)

// findSwitches names each setup once. A return to one that was used before is no news.
func (h *History) findSwitches() {
	ratios := map[Switch][]float64{}
	for _, s := range h.Series {
		parts := s.bySetup()
		for _, points := range parts[1:] {
			at, _ := slices.BinarySearchFunc(s.Points, points[0].Report, byReport)
			previous := s.Points[at-1]
			older := parts[slices.IndexFunc(parts, func(part []Point) bool { return part[0].setup == previous.setup })]
			end, _ := slices.BinarySearchFunc(older, points[0].Report, byReport)

			change := Switch{At: points[0].Report, From: *previous.setup, To: *points[0].setup}
			if change.From.Version == change.To.Version && change.From.Options == change.To.Options {
				change.From.Version, change.From.Options, change.To.Version, change.To.Options = "", "", "", ""
			} else {
				change.Runtime = s.Runtime
			}
			if ratios[change] == nil {
				h.Switches = append(h.Switches, change)
			}
			// Few points a side, so that a step nearby is not counted in.
			const near = 2*leastRun - 1
			ratios[change] = append(ratios[change], medianTime(points[:min(near, len(points))])/medianTime(older[max(end-near, 0):end]))
		}
	}
	for i, change := range h.Switches {
		sorted := stats.Sort(ratios[change], nil)
		change.Series, change.Least, change.Median, change.Most = int(sorted.Count()), sorted.Min(), sorted.Median(), sorted.Max()
		h.Switches[i] = change
	}
	slices.SortStableFunc(h.Switches, func(a, b Switch) int { return cmp.Compare(a.At, b.At) })
}

func byReport(p Point, report int) int { return cmp.Compare(p.Report, report) }

func medianTime(points []Point) float64 {
	return stats.Median(lists.Map(points, func(p Point) float64 { return p.TimeNs }))
}
