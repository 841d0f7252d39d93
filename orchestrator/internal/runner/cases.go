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

// measuredCase is a case while it is being measured.
type measuredCase struct {
	suite.Case
	key, title string
	contenders []*contender
	sets       int
	elapsed    time.Duration
}

// contender is one contender of a measuredCase, and the result that grows with each set.
type contender struct {
	schema.Result
	adapter *adapters.Adapter
	job     adapters.Job
	program adapters.Program
}

func (c *contender) active() bool { return c.Status == schema.StatusOK }

func (c *contender) name() string { return c.Title() + " on " + c.Runtime }

func (mc *measuredCase) activeContenders() []*contender {
	return slices.DeleteFunc(slices.Clone(mc.contenders), func(c *contender) bool { return !c.active() })
}

// caseList gathers contenders into cases by name and params, so that a benchmark
// that another harness lists meets its namesakes.
type caseList struct {
	cases []*measuredCase
	byKey map[string]*measuredCase
}

func casesOf(ctx context.Context, plan *suite.Plan, searches map[*suite.Runtime]search) []*measuredCase {
	r := caseList{byKey: map[string]*measuredCase{}}
	for _, definition := range plan.Cases {
		for _, planned := range definition.Contenders {
			found := searches[planned.Runtime]
			c := contender{
				Result:  schema.Result{Runtime: planned.Runtime.Name, Status: schema.StatusOK},
				adapter: planned.Runtime.Via,
				job: adapters.Job{
					Runtime: planned.Runtime.Runtime, Toolchain: found.toolchain, Implementation: planned.Implementation,
					Params: definition.Params, Dir: planned.Dir, Timeout: plan.Settings.Timeout,
				},
			}
			if found.missing != nil {
				c.Status, c.Reason = schema.StatusSkipped, found.missing.Error()
			}
			r.addListed(ctx, definition, c)
		}
	}
	return r.cases
}

// addListed adds one contender for each benchmark that c's implementation stands for.
func (r *caseList) addListed(ctx context.Context, definition suite.Case, c contender) {
	var listed []adapters.Listed
	if c.active() && c.adapter.List != nil {
		var err error
		if listed, err = c.adapter.List(ctx, c.job); err != nil {
			fail(&c.Result, err)
		}
	}
	if len(listed) == 0 {
		r.add(definition, c)
	}
	for _, benchmark := range listed {
		definition.Benchmark, definition.Params = cmp.Or(benchmark.Name, definition.Benchmark), benchmark.Params
		c.job.Implementation, c.job.Params = benchmark.Implementation, benchmark.Params
		r.add(definition, c)
	}
}

func (r *caseList) add(definition suite.Case, c contender) {
	c.Benchmark, c.Params, c.Group = definition.Benchmark, definition.Params, definition.Group
	mc := r.byKey[c.Key()]
	if mc == nil {
		mc = &measuredCase{Case: definition, key: c.Key(), title: c.Title()}
		r.cases, r.byKey[mc.key] = append(r.cases, mc), mc
	}
	if definition.Expect != nil {
		mc.Case = definition
	}
	for _, other := range mc.contenders {
		if other.Runtime == c.Runtime {
			fail(&other.Result, fmt.Errorf("two benchmarks on %s are both called %s; name each one in the suite", c.Runtime, mc.title))
			return
		}
	}
	mc.contenders = append(mc.contenders, &c)
}
