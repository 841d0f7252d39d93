package revision

import (
	"cmp"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// table gathers rows of any sides into cases, with one runtime for each column and revision.
type table struct {
	cases    []suite.Case
	index    map[string]int
	placed   map[*row]bool
	runtimes []*suite.Runtime
	// Today's runtimes give the order of the columns, and within those the revisions do.
	columns []schema.Labels
	labels  []string
}

func newTable(todays []*suite.Runtime, revisions []*revision) table {
	t := table{index: map[string]int{}, placed: map[*row]bool{}, runtimes: slices.Clone(todays)}
	for _, runtime := range todays {
		t.columns = append(t.columns, runtime.Today())
	}
	for _, r := range revisions {
		t.labels = append(t.labels, r.Label)
	}
	return t
}

// add puts rows under the name that model has.
func (t *table) add(model *row, rows ...*row) {
	each := model.of
	taken := func(other suite.Contender) bool { return other.Runtime.Today() == model.Runtime.Today() }
	if at, known := t.index[each.Key()]; known && slices.ContainsFunc(t.cases[at].Contenders, taken) {
		each.Benchmark = model.FullName // Another package's benchmark has that name now.
	}
	at, known := t.index[each.Key()]
	if each.Contenders = nil; !known {
		at = len(t.cases)
		t.cases, t.index[each.Key()] = append(t.cases, each), at
	}
	for _, r := range rows {
		contender := r.Contender
		contender.Runtime, t.placed[r] = t.runtime(r.Runtime), true
		if r.side.index[model.key()] != r {
			contender.Err = r.fault() // It stands for its parent, which could not be built in its place.
		}
		t.cases[at].Contenders = append(t.cases[at].Contenders, contender)
	}
}

func (t *table) runtime(like *suite.Runtime) *suite.Runtime {
	if at := slices.IndexFunc(t.runtimes, func(runtime *suite.Runtime) bool { return runtime.Labels == like.Labels }); at >= 0 {
		return t.runtimes[at]
	}
	t.runtimes, t.columns = append(t.runtimes, like), append(t.columns, like.Today())
	return like
}

func (t *table) fill(plan *suite.Plan) {
	order := func(a, b *suite.Runtime) int {
		return cmp.Or(slices.Index(t.columns, a.Today())-slices.Index(t.columns, b.Today()),
			slices.Index(t.labels, a.Labels.Revision)-slices.Index(t.labels, b.Labels.Revision))
	}
	slices.SortStableFunc(t.runtimes, order)
	for _, each := range t.cases {
		slices.SortStableFunc(each.Contenders, func(a, b suite.Contender) int { return order(a.Runtime, b.Runtime) })
	}
	plan.Cases, plan.Runtimes = t.cases, t.runtimes
	plan.Prune()
}
