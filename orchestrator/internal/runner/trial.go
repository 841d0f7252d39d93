package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// trial is a case while it is being measured.
type trial struct {
	suite.Case
	key, title string
	entries    []*entry
	sets       int
	elapsed    time.Duration
}

// entry is one contender of a trial, and the result that grows with each set.
type entry struct {
	schema.Result
	adapter *adapters.Adapter
	job     adapters.Job
	program adapters.Program
}

func (e *entry) active() bool { return e.Status == schema.StatusOK }

func (e *entry) name() string { return e.Title() + " on " + e.Runtime }

func (t *trial) activeEntries() []*entry {
	return slices.DeleteFunc(slices.Clone(t.entries), func(e *entry) bool { return !e.active() })
}

// roster gathers entries into trials by name and params, so that a benchmark
// that another harness lists meets its namesakes.
type roster struct {
	trials []*trial
	byKey  map[string]*trial
}

func trialsOf(ctx context.Context, plan *suite.Plan, searches map[*suite.Runtime]search) []*trial {
	r := roster{byKey: map[string]*trial{}}
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			found := searches[contender.Runtime]
			e := entry{
				Result:  schema.Result{Runtime: contender.Runtime.Name, Status: schema.StatusOK},
				adapter: contender.Runtime.Via,
				job: adapters.Job{
					Runtime: contender.Runtime.Runtime, Toolchain: found.toolchain, Implementation: contender.Implementation,
					Params: c.Params, Dir: contender.Dir, Timeout: plan.Settings.Timeout,
				},
			}
			if found.missing != nil {
				e.Status, e.Reason = schema.StatusSkipped, found.missing.Error()
			}
			r.addListed(ctx, c, e)
		}
	}
	return r.trials
}

// addListed adds one entry for each benchmark that e's implementation stands for.
func (r *roster) addListed(ctx context.Context, c suite.Case, e entry) {
	var listed []adapters.Listed
	if e.active() && e.adapter.List != nil {
		var err error
		if listed, err = e.adapter.List(ctx, e.job); err != nil {
			fail(&e.Result, err)
		}
	}
	if len(listed) == 0 {
		r.add(c, e)
	}
	for _, benchmark := range listed {
		c.Benchmark, c.Params = cmp.Or(benchmark.Name, c.Benchmark), benchmark.Params
		e.job.Implementation, e.job.Params = benchmark.Implementation, benchmark.Params
		r.add(c, e)
	}
}

func (r *roster) add(c suite.Case, e entry) {
	e.Benchmark, e.Params, e.Group = c.Benchmark, c.Params, c.Group
	t := r.byKey[e.Key()]
	if t == nil {
		t = &trial{Case: c, key: e.Key(), title: e.Title()}
		r.trials, r.byKey[t.key] = append(r.trials, t), t
	}
	if c.Expect != nil {
		t.Case = c
	}
	for _, other := range t.entries {
		if other.Runtime == e.Runtime {
			fail(&other.Result, fmt.Errorf("two benchmarks on %s are both called %s; name each one in the suite", e.Runtime, t.title))
			return
		}
	}
	t.entries = append(t.entries, &e)
}
