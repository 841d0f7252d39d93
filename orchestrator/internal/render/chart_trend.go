package render

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/schema"
)

// trend follows the newest report's benchmarks through the earlier ones.
type trend struct {
	Reports table
	// Caveats name what changed along the way, besides the code.
	Caveats []remark
	Charts  []chart
}

func newTrend(x *index, earlier []*schema.Report) *trend {
	if len(earlier) == 0 {
		return nil
	}
	var history []*index
	for _, report := range earlier {
		history = append(history, newIndex(report))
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
	for _, b := range x.benchmarks {
		add(b.title, logAxis(roundTime), times[b.results[0].Key()])
	}
	return t
}

// timeHistory is by benchmark key, then by runtime.
func timeHistory(history []*index) map[string]map[string][]estimate {
	times := map[string]map[string][]estimate{}
	for i, report := range history {
		for _, b := range report.benchmarks {
			key := b.results[0].Key()
			if times[key] == nil {
				times[key] = map[string][]estimate{}
			}
			for _, result := range b.results {
				if timed(result) {
					times[key][result.Runtime] = append(times[key][result.Runtime], timeEstimate(float64(i+1), b, result.Summary))
				}
			}
		}
	}
	return times
}

// meanHistory keeps only means with the newest one's baseline and number of benchmarks.
func meanHistory(x *index, history []*index) map[string][]estimate {
	newest := meansByGroup(x)[""]
	byRuntime := map[string][]estimate{}
	for i, report := range history {
		for runtime, mean := range meansByGroup(report)[""] {
			if like := newest[runtime]; mean.Baseline == like.Baseline && mean.Benchmarks == like.Benchmarks {
				byRuntime[runtime] = append(byRuntime[runtime], estimate{point{float64(i + 1), mean.Ratio}, mean.Interval, times(mean.Ratio, mean.Interval)})
			}
		}
	}
	return byRuntime
}

func historyTable(history []*index) table {
	t := table{Keys: 1, Columns: []column{left("report"), left("started"), left("commit"), left("preset"), left("machine"), left("state")}}
	for i, report := range history {
		var commit, state string
		if report.Git != nil {
			commit = fmt.Sprintf("%.10s", report.Git.Commit)
		}
		if report.Partial {
			state = "partial"
		}
		t.Rows = append(t.Rows, row{Cells: cells(strconv.Itoa(i+1), moment(report.StartedAt), commit, report.Settings.Preset, machines(report), state)})
	}
	return t.pruned()
}

func historyCaveats(history []*index) []remark {
	var caveats []remark
	differ := func(what string, of func(*index) string) {
		if slices.ContainsFunc(history, func(x *index) bool { return of(x) != of(history[0]) }) {
			caveats = append(caveats, remark{Label: "Not like for like:", Text: what + " differ between these reports.", Tone: caution})
		}
	}
	differ("the machines", machines)
	differ("the settings", func(x *index) string { return fmt.Sprint(x.Settings) })
	differ("the runtimes or their versions", func(x *index) string { return fmt.Sprint(x.Runtimes) })
	return caveats
}

func machines(x *index) string {
	var kinds ordered[struct{}]
	for _, machine := range x.Machines {
		kinds.add(describeMachine(machine), struct{}{})
	}
	return join("; ", kinds.keys...)
}
