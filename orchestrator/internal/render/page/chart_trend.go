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
		c, _ := reportsChart(x, h, "geometric mean of the ratios", logAxis(withSuffix("×"), 1).named("time, as a multiple of the baseline's"), means)
		t.Charts = slices.Insert(t.Charts, 0, c)
	}
	return t
}

// meansOverTime keeps only means with the newest one's baseline and number of benchmarks.
func meansOverTime(x *document.Index, h *history.History) map[string][]estimate {
	newest := document.MeansByGroup(&document.Index{Means: x.Stored.GeoMeans})[""]
	byRuntime := map[string][]estimate{}
	for i, report := range h.Reports {
		for _, mean := range report.Means {
			if like := newest[mean.Runtime]; mean.Baseline == like.Baseline && mean.Benchmarks == like.Benchmarks {
				byRuntime[mean.Runtime] = append(byRuntime[mean.Runtime], estimate{point{float64(i + 1), mean.Ratio}, mean.Interval, document.WordingOf(schema.MeasureTime).Difference(mean.Ratio, mean.Interval)})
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
		runtimes := make([]schema.Runtime, len(r.Runtimes))
		for i, runtime := range r.Runtimes {
			runtimes[i] = schema.Runtime{Name: runtime.Name, Adapter: runtime.Adapter, HarnessVersion: runtime.HarnessVersion}
		}
		return fmt.Sprint(runtimes)
	})
	return caveats
}
