package document

import (
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// manyBenchmarks is the number from which a list no longer fits a screen.
	manyBenchmarks = 10
	// mostListed is how many rows without a time, or reasons for that, are listed one by one.
	mostListed = 10
	// tinyFactor is how many empty loops an operation may last and still be
	// shown with the empty loop beside it.
	tinyFactor = 10
)

// Index is a report with its results arranged for display.
type Index struct {
	*schema.Report
	// Wording is that of the metric.
	Wording Wording
	// Benchmarks leaves out the stress monitor's results, which are in Loads.
	Benchmarks []*Benchmark
	// Shown are the benchmarks that get a row in what a person reads. Problems sums up the others.
	Shown []*Benchmark
	Loads []*schema.Result
	// RuntimeNames has those with a result. Those that are compared stand side by side.
	RuntimeNames []string
	Declared     map[string]schema.Runtime
	Labels       *labels.Table
	// Means are the report's geometric means, in the order of the runtimes' groups.
	Means []schema.GeoMean
	// groups are the suite's headings, and peers the sets of runtimes that are compared with each other.
	groups    census[string]
	peers     census[labels.Peers]
	notes     *Footnotes
	byKey     map[string]*Benchmark
	byRuntime map[string][]*schema.Result
}

// Benchmark is the results of one benchmark with one set of params.
type Benchmark struct {
	Title string
	// Anchor names its section of the page.
	Anchor  string
	Results []*schema.Result

	// peers counts the results in each set of runtimes that are compared.
	peers     map[labels.Peers]int
	slowestNs float64
}

// census numbers keys in the order in which they are first seen, and counts each.
type census[K comparable] map[K]struct{ place, size int }

func (c census[K]) count(key K) {
	entry, seen := c[key]
	if entry.size++; !seen {
		entry.place = len(c)
	}
	c[key] = entry
}

// NewIndex arranges a report, and leaves the report itself as it is.
func NewIndex(report *schema.Report) *Index {
	x := &Index{
		Report: report, Wording: WordingOf(report.Metric), Labels: labels.Of(report), Declared: map[string]schema.Runtime{},
		groups: census[string]{}, peers: census[labels.Peers]{}, byKey: map[string]*Benchmark{}, byRuntime: map[string][]*schema.Result{},
	}
	for i := range report.Results {
		result := &report.Results[i]
		if result.Load != nil {
			x.Loads = append(x.Loads, result)
			continue
		}
		b := x.byKey[result.Key()]
		if b == nil {
			b = &Benchmark{Title: result.Title(), Anchor: "b" + strconv.Itoa(len(x.Benchmarks)+1), peers: map[labels.Peers]int{}}
			x.byKey[result.Key()], x.Benchmarks = b, append(x.Benchmarks, b)
			x.groups.count(result.Group)
		}
		b.Results, x.byRuntime[result.Runtime] = append(b.Results, result), append(x.byRuntime[result.Runtime], result)
		if b.peers[x.Labels.Peers(result.Runtime)]++; Timed(result) {
			b.slowestNs = max(b.slowestNs, result.Summary.TimeNs)
		}
	}
	if x.orderRuntimes(); x.onlyServices() {
		x.Wording = serviceWording(report.Metric)
	}
	x.Shown = Filter(x.Benchmarks, func(b *Benchmark) bool {
		return slices.ContainsFunc(b.Results, func(r *schema.Result) bool { return !unchanged(r) })
	})
	if timed := Filter(x.Shown, func(b *Benchmark) bool { return slices.ContainsFunc(b.Results, Timed) }); len(x.Shown)-len(timed) > mostListed {
		x.Shown = timed
	}
	return x
}

// orderRuntimes moves those that are compared with each other together, and otherwise keeps the report's order.
func (x *Index) orderRuntimes() {
	var names []string
	for _, runtime := range x.Runtimes {
		x.Declared[runtime.Name], names = runtime, append(names, runtime.Name)
	}
	for result := range x.Contenders {
		names = append(names, result.Runtime)
	}
	names = Filter(lists.Distinct(names), func(name string) bool { return x.byRuntime[name] != nil })
	for _, name := range names {
		x.peers.count(x.Labels.Peers(name))
	}
	byRank := func(a, b string) int { return x.rank(a) - x.rank(b) }
	x.RuntimeNames = slices.SortedStableFunc(slices.Values(names), byRank)
	x.Means = slices.SortedStableFunc(slices.Values(x.Report.Means()), func(a, b schema.GeoMean) int { return byRank(a.Runtime, b.Runtime) })
	for _, b := range x.Benchmarks {
		slices.SortStableFunc(b.Results, func(a, b *schema.Result) int { return byRank(a.Runtime, b.Runtime) })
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

// All has the contenders, and then the loads.
func (x *Index) All() []*schema.Result { return append(slices.Collect(x.Contenders), x.Loads...) }

// where collects the contenders of which something holds.
func (x *Index) where(holds func(*schema.Result) bool) []*schema.Result {
	return Filter(slices.Collect(x.Contenders), holds)
}

func (x *Index) anyContender(holds func(*schema.Result) bool) bool { return len(x.where(holds)) > 0 }

// HasFigure is true if the result's figure of the compared measure is known.
func (x *Index) HasFigure(r *schema.Result) bool { return FigureOf(r, x.Metric) != nil }

// On is nil when the benchmark has no implementation for the runtime.
func (b *Benchmark) On(runtime string) *schema.Result {
	if i := slices.IndexFunc(b.Results, func(r *schema.Result) bool { return r.Runtime == runtime }); i >= 0 {
		return b.Results[i]
	}
	return nil
}

// Timed is false for a wrong result too: its time is not that of the same work.
func Timed(r *schema.Result) bool {
	return r != nil && r.Status == schema.StatusOK && r.Summary != nil
}

// by reads the same report by another measure.
func (x *Index) by(w Wording) *Index {
	other := *x
	other.Wording = w
	return &other
}

// Comparison is by the report's metric. It is nil for a result that has none.
func (x *Index) Comparison(r *schema.Result) *schema.Comparison {
	if !Timed(r) {
		return nil
	}
	return r.ComparisonBy(x.Wording.Measure)
}

// Compared is true when the result has a ratio to another runtime that is fit to be shown.
func (x *Index) Compared(r *schema.Result) bool {
	c := x.Comparison(r)
	return c != nil && c.Verdict != schema.VerdictBaseline && c.Ratio > 0 && c.Withheld == ""
}

func unchanged(r *schema.Result) bool { return r.Status == schema.StatusUnchanged }

func hasWarning(warnings []schema.Warning, code string) bool {
	return slices.ContainsFunc(warnings, func(w schema.Warning) bool { return w.Code == code })
}

func (x *Index) tiny(r *schema.Result) bool {
	return x.Wording.IsTime() && Timed(r) && r.Summary.EmptyLoopNs != nil && r.Summary.TimeNs < tinyFactor**r.Summary.EmptyLoopNs
}

func contenderName(r *schema.Result) string { return r.Title() + " on " + r.Runtime }
