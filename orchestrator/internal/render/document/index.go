package document

import (
	"cmp"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// manyBenchmarks is the number from which a list no longer fits a screen.
	manyBenchmarks = 10
	// tinyFactor is how many empty loops an operation may last and still be
	// shown with the empty loop beside it.
	tinyFactor = 10
)

// Index is a report with its results arranged for display.
type Index struct {
	// Report has the comparisons and geometric means of its metric in the place of those
	// of time. Stored is the report as it was given.
	*schema.Report
	Stored *schema.Report
	// Wording is that of the metric.
	Wording Wording
	// Benchmarks leaves out the stress monitor's results, which are in Loads.
	Benchmarks []*Benchmark
	Groups     []*group
	Loads      []*schema.Result
	// RuntimeNames has those with a result. Those that are compared stand side by side.
	RuntimeNames []string
	Declared     map[string]schema.Runtime
	Labels       *labels.Table
	// Means are the report's geometric means, in the order of the runtimes' groups.
	Means []schema.GeoMean
	// ranks numbers the groups of runtimes that are compared with each other.
	ranks     map[labels.Peers]int
	byRuntime map[string][]*schema.Result
}

// Benchmark is the results of one benchmark with one set of params.
type Benchmark struct {
	Title string
	// Anchor names its section of the page.
	Anchor  string
	Results []*schema.Result

	byRuntime map[string]*schema.Result
	// peers counts the results in each group of runtimes that are compared.
	peers     map[labels.Peers]int
	slowestNs float64
}

// group is benchmarks that the suite puts under one heading.
type group struct {
	Name       string
	Benchmarks []*Benchmark
}

// NewIndex arranges a report, and leaves the report itself as it is.
func NewIndex(stored *schema.Report) *Index {
	report := byMetric(stored)
	x := &Index{Report: report, Stored: stored, Wording: WordingOf(report.Metric), Labels: labels.Of(report), Declared: map[string]schema.Runtime{}}
	byKey, groups := map[string]*Benchmark{}, map[string]*group{}
	for i := range report.Results {
		result := &report.Results[i]
		if result.Load != nil {
			x.Loads = append(x.Loads, result)
			continue
		}
		key := result.Key()
		if byKey[key] == nil {
			if groups[result.Group] == nil {
				groups[result.Group] = &group{Name: result.Group}
				x.Groups = append(x.Groups, groups[result.Group])
			}
			byKey[key] = &Benchmark{Title: result.Title(), Anchor: "b" + strconv.Itoa(len(x.Benchmarks)+1)}
			x.Benchmarks = append(x.Benchmarks, byKey[key])
			groups[result.Group].Benchmarks = append(groups[result.Group].Benchmarks, byKey[key])
		}
		byKey[key].add(result, x.Labels.Peers(result.Runtime))
	}
	x.orderRuntimes()
	x.gatherCompared()
	return x
}

func (b *Benchmark) add(result *schema.Result, peers labels.Peers) {
	if b.Results = append(b.Results, result); b.byRuntime == nil {
		b.byRuntime, b.peers = map[string]*schema.Result{}, map[labels.Peers]int{}
	}
	b.byRuntime[result.Runtime] = cmp.Or(b.byRuntime[result.Runtime], result)
	if b.peers[peers]++; Timed(result) {
		b.slowestNs = max(b.slowestNs, result.Summary.TimeNs)
	}
}

func (x *Index) orderRuntimes() {
	var names []string
	for _, runtime := range x.Runtimes {
		x.Declared[runtime.Name] = runtime
		names = append(names, runtime.Name)
	}
	used := map[string]bool{}
	x.byRuntime = map[string][]*schema.Result{}
	for result := range x.Contenders {
		used[result.Runtime], x.byRuntime[result.Runtime] = true, append(x.byRuntime[result.Runtime], result)
		names = append(names, result.Runtime)
	}
	for _, name := range names {
		if used[name] {
			x.RuntimeNames = append(x.RuntimeNames, name)
			delete(used, name)
		}
	}
}

// Contenders yields every result but the loads, benchmark by benchmark.
func (x *Index) Contenders(yield func(*schema.Result) bool) {
	for _, b := range x.Benchmarks {
		for _, result := range b.Results {
			if !yield(result) {
				return
			}
		}
	}
}

func (x *Index) anyContender(holds func(*schema.Result) bool) bool {
	for result := range x.Contenders {
		if holds(result) {
			return true
		}
	}
	return false
}

// On is nil when the benchmark has no implementation for the runtime.
func (b *Benchmark) On(runtime string) *schema.Result { return b.byRuntime[runtime] }

func (b *Benchmark) TitleCell() Cell { return Cell{Text: b.Title, Anchor: b.Anchor} }

// Timed is false for a wrong result too: its time is not that of the same work.
func Timed(r *schema.Result) bool {
	return r != nil && r.Status == schema.StatusOK && r.Summary != nil
}

// Compared is true when the result has a ratio to another runtime that is fit to be shown.
func Compared(r *schema.Result) bool {
	return Timed(r) && r.Comparison != nil && r.Comparison.Verdict != schema.VerdictBaseline && r.Comparison.Ratio > 0 && !withheld(r)
}

func withheld(r *schema.Result) bool {
	return r != nil && r.Comparison != nil && r.Comparison.Withheld != ""
}

func (x *Index) tiny(r *schema.Result) bool {
	return x.Wording.IsTime() && Timed(r) && r.Summary.EmptyLoopNs != nil && r.Summary.TimeNs < tinyFactor**r.Summary.EmptyLoopNs
}

func contenderName(r *schema.Result) string { return r.Title() + " on " + r.Runtime }
