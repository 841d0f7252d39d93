package render

import (
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// manyBenchmarks is the number from which a list no longer fits a screen.
	manyBenchmarks = 10
	// tinyFactor is how many empty loops an operation may last and still be
	// shown with the empty loop beside it.
	tinyFactor = 10
)

// index is a report with its results arranged for display.
type index struct {
	*schema.Report
	// benchmarks leaves out the stress monitor's results, which are in loads.
	benchmarks []*benchmark
	groups     []*group
	loads      []*schema.Result
	// runtimes names those that have a result, in the report's order.
	runtimes []string
	declared map[string]schema.Runtime
	// change is true when the report holds an old and a new revision.
	change bool
}

// benchmark is the results that are compared with each other.
type benchmark struct {
	title string
	// anchor names its section of the page.
	anchor  string
	results []*schema.Result
}

type group struct {
	name       string
	benchmarks []*benchmark
}

func newIndex(report *schema.Report) *index {
	x := &index{Report: report, declared: map[string]schema.Runtime{}}
	byKey, groups := map[string]*benchmark{}, map[string]*group{}
	for i := range report.Results {
		result := &report.Results[i]
		if result.Load != nil {
			x.loads = append(x.loads, result)
			continue
		}
		key := result.Key()
		if byKey[key] == nil {
			if groups[result.Group] == nil {
				groups[result.Group] = &group{name: result.Group}
				x.groups = append(x.groups, groups[result.Group])
			}
			byKey[key] = &benchmark{title: result.Title(), anchor: "b" + strconv.Itoa(len(x.benchmarks)+1)}
			x.benchmarks = append(x.benchmarks, byKey[key])
			groups[result.Group].benchmarks = append(groups[result.Group].benchmarks, byKey[key])
		}
		byKey[key].results = append(byKey[key].results, result)
	}
	x.orderRuntimes()
	return x
}

func (x *index) orderRuntimes() {
	var names []string
	for _, runtime := range x.Runtimes {
		x.declared[runtime.Name] = runtime
		x.change = x.change || runtime.Before != ""
		names = append(names, runtime.Name)
	}
	used := map[string]bool{}
	for result := range x.contenders {
		used[result.Runtime] = true
		names = append(names, result.Runtime)
	}
	for _, name := range names {
		if used[name] {
			x.runtimes = append(x.runtimes, name)
			delete(used, name)
		}
	}
}

// contenders yields every result but the loads, benchmark by benchmark.
func (x *index) contenders(yield func(*schema.Result) bool) {
	for _, b := range x.benchmarks {
		for _, result := range b.results {
			if !yield(result) {
				return
			}
		}
	}
}

func (x *index) anyContender(holds func(*schema.Result) bool) bool {
	for result := range x.contenders {
		if holds(result) {
			return true
		}
	}
	return false
}

// showsMatrix settles the view for the formats that people read.
func (x *index) showsMatrix(view View) bool {
	if view == Auto || view == "" {
		return len(x.benchmarks) >= manyBenchmarks && !x.change && x.anyContender(compared)
	}
	return view == Matrix
}

// wantsWindow is true when the classic table was asked for, by view or by preset.
func (x *index) wantsWindow(view View) bool {
	return view == Window || (view == Auto || view == "") && x.Settings.Preset == "window"
}

// on is nil when the benchmark has no implementation for the runtime.
func (b *benchmark) on(runtime string) *schema.Result {
	if i := slices.IndexFunc(b.results, func(r *schema.Result) bool { return r.Runtime == runtime }); i >= 0 {
		return b.results[i]
	}
	return nil
}

func (b *benchmark) titleCell() cell { return cell{Text: b.title, Anchor: b.anchor} }

// timed is false for a wrong result too: its time is not that of the same work.
func timed(r *schema.Result) bool {
	return r != nil && r.Status == schema.StatusOK && r.Summary != nil
}

// compared is true when the result has a ratio to another runtime.
func compared(r *schema.Result) bool {
	return timed(r) && r.Comparison != nil && r.Comparison.Verdict != schema.VerdictBaseline
}

func tiny(r *schema.Result) bool {
	return timed(r) && r.Summary.EmptyLoopNs != nil && r.Summary.TimeNs < tinyFactor**r.Summary.EmptyLoopNs
}

func contenderName(r *schema.Result) string { return r.Title() + " on " + r.Runtime }
