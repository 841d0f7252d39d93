package page

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// trend follows the newest report's benchmarks through the earlier ones.
type trend struct {
	Reports document.Table
	// Caveats name what changed along the way, besides the code.
	Caveats []document.Remark
	Charts  []chart
}

func newTrend(x *document.Index, earlier []*schema.Report) *trend {
	if len(earlier) == 0 {
		return nil
	}
	var history []*document.Index
	for _, report := range earlier {
		history = append(history, document.NewIndex(report))
	}
	history = append(history, x)
	t := &trend{Reports: historyTable(history), Caveats: historyCaveats(history)}
	add := func(title string, up *axis, byRuntime map[string][]estimate) {
		if len(byRuntime) > 0 {
			across := linearAxis(round, 1, float64(len(history)))
			c := estimateChart(x, title, "report", across, up, byRuntime)
			c.X = slices.DeleteFunc(c.X, func(t tick) bool {
				_, err := strconv.Atoi(t.Label)
				return err != nil
			})
			t.Charts = append(t.Charts, c)
		}
	}
	add("geometric mean of the ratios", logAxis(withSuffix("×"), 1), meanHistory(x, history))
	times := timeHistory(history)
	for _, b := range x.Benchmarks {
		add(b.Title, logAxis(roundTime), times[b.Results[0].Key()])
	}
	return t
}

// timeHistory is by benchmark key, then by runtime.
func timeHistory(history []*document.Index) map[string]map[string][]estimate {
	times := map[string]map[string][]estimate{}
	for i, report := range history {
		for _, b := range report.Benchmarks {
			key := b.Results[0].Key()
			if times[key] == nil {
				times[key] = map[string][]estimate{}
			}
			for _, result := range b.Results {
				if document.Timed(result) {
					times[key][result.Runtime] = append(times[key][result.Runtime], timeEstimate(float64(i+1), b, result.Summary))
				}
			}
		}
	}
	return times
}

// meanHistory keeps only means with the newest one's baseline and number of benchmarks.
func meanHistory(x *document.Index, history []*document.Index) map[string][]estimate {
	newest := document.MeansByGroup(x)[""]
	byRuntime := map[string][]estimate{}
	for i, report := range history {
		for runtime, mean := range document.MeansByGroup(report)[""] {
			if like := newest[runtime]; mean.Baseline == like.Baseline && mean.Benchmarks == like.Benchmarks {
				byRuntime[runtime] = append(byRuntime[runtime], estimate{point{float64(i + 1), mean.Ratio}, mean.Interval, document.Times(mean.Ratio, mean.Interval)})
			}
		}
	}
	return byRuntime
}

func historyTable(history []*document.Index) document.Table {
	t := document.Table{Keys: 1, Columns: []document.Column{document.Left("report"), document.Left("started"), document.Left("commit"), document.Left("preset"), document.Left("machine"), document.Left("state")}}
	for i, report := range history {
		var commit, state string
		if report.Git != nil {
			commit = fmt.Sprintf("%.10s", report.Git.Commit)
		}
		if report.Partial {
			state = "partial"
		}
		t.Rows = append(t.Rows, document.Row{Cells: document.Cells(strconv.Itoa(i+1), document.Moment(report.StartedAt), commit, report.Settings.Preset, document.Machines(report), state)})
	}
	return t.Pruned()
}

func historyCaveats(history []*document.Index) []document.Remark {
	var caveats []document.Remark
	differ := func(what string, of func(*document.Index) string) {
		if slices.ContainsFunc(history, func(x *document.Index) bool { return of(x) != of(history[0]) }) {
			caveats = append(caveats, document.Remark{Label: "Not like for like:", Text: what + " differ between these reports.", Tone: document.Caution})
		}
	}
	differ("the machines", document.Machines)
	differ("the settings", func(x *document.Index) string { return fmt.Sprint(x.Settings) })
	differ("the runtimes or their versions", func(x *document.Index) string {
		// A name spells its labels, which the first release did not record.
		runtimes := slices.Clone(x.Runtimes)
		for i := range runtimes {
			runtimes[i].Labels = schema.Labels{}
		}
		return fmt.Sprint(runtimes)
	})
	return caveats
}
