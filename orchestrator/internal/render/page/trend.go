package page

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// trend is the history that ends in the page's report, with the ratios' means added.
type trend struct {
	overTime
	// Caveats name what changed along the way, besides the code.
	Caveats []document.Remark
}

func newTrend(x *document.Index, h *history.History) *trend {
	if h == nil {
		return nil
	}
	t := &trend{newOverTime(x, h), append(trendCaveats(h), document.OrderNote(h)...)}
	if !x.Wording.IsTime() {
		t.Caveats = append(t.Caveats, document.Remark{Label: "Time only:", Text: "the trend follows time, not " + x.Wording.Noun + ".", Tone: document.Caution})
	}
	if means := meansOverTime(x, h); len(means) > 0 {
		p := reportsPlot(x, h, "geometric mean of the ratios", logAxis(withSuffix("×"), 1).named("time, as a multiple of the baseline's"), means)
		t.Plots = slices.Insert(t.Plots, 0, p.drawn())
	}
	return t
}

// meansOverTime keeps only means with the newest one's baseline and number of benchmarks.
func meansOverTime(x *document.Index, h *history.History) map[string][]point {
	byRuntime := map[string][]point{}
	for i, report := range h.Reports {
		for _, mean := range report.Means {
			if slices.ContainsFunc(x.GeoMeans, func(newest schema.GeoMean) bool {
				return newest.Group == "" && newest.Runtime == mean.Runtime && newest.Baseline == mean.Baseline && newest.Benchmarks == mean.Benchmarks
			}) {
				tip := document.WordingOf(schema.MeasureTime).Difference(mean.Ratio, mean.Interval)
				byRuntime[mean.Runtime] = append(byRuntime[mean.Runtime], point{X: float64(i), Y: mean.Ratio, Up: mean.Interval, Tip: tip})
			}
		}
	}
	return byRuntime
}

// trendCaveats leave out machines and versions, which the history names itself.
func trendCaveats(h *history.History) []document.Remark {
	var caveats []document.Remark
	differ := func(what string, of func(*history.Report) string) {
		if slices.ContainsFunc(h.Reports, func(r *history.Report) bool { return of(r) != of(h.Reports[0]) }) {
			caveats = append(caveats, document.Remark{Label: "Not like for like:", Text: what + " differ between these reports.", Tone: document.Caution})
		}
	}
	differ("the settings", func(r *history.Report) string { return fmt.Sprint(r.Settings) })
	differ("the runtimes", func(r *history.Report) string {
		return fmt.Sprint(document.Map(r.Runtimes, func(r schema.Runtime) [3]string { return [3]string{r.Name, r.Adapter, r.HarnessVersion} }))
	})
	return caveats
}
