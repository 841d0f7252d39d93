package schedule

import (
	"errors"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// measuredCase is a case while it is being measured.
type measuredCase struct {
	suite.Case
	key, title string
	contenders []*contender
	// walls has the length of each set so far.
	walls []time.Duration
	// closed is true if no set may be added.
	closed bool
}

// contender is one contender of a measuredCase, and the result that grows with each set.
type contender struct {
	schema.Result
	adapter  *adapters.Adapter
	job      adapters.Job
	program  adapters.Program
	isolated func() error
}

func (c *contender) active() bool { return c.Status == schema.StatusOK }

func (c *contender) name() string { return c.Title() + " on " + c.Runtime }

func (mc *measuredCase) elapsed() (total time.Duration) {
	for _, wall := range mc.walls {
		total += wall
	}
	return total
}

func (mc *measuredCase) activeContenders() []*contender {
	return slices.DeleteFunc(slices.Clone(mc.contenders), func(c *contender) bool { return !c.active() })
}

func casesOf(plan *suite.Plan, searches map[*suite.Runtime]search) []*measuredCase {
	var cases []*measuredCase
	for _, definition := range plan.Cases {
		mc := &measuredCase{Case: definition, key: definition.Key(), title: definition.Title()}
		for _, planned := range definition.Contenders {
			found := searches[planned.Runtime]
			c := &contender{
				Result: schema.Result{
					Benchmark: mc.Benchmark, Params: mc.Params, Group: mc.Group, Runtime: planned.Runtime.Name, Status: schema.StatusOK,
				},
				adapter: planned.Runtime.Via, job: planned.Job(plan, mc.Params, found.toolchain), isolated: planned.Isolated,
			}
			_, lacksTool := errors.AsType[*adapters.MissingError](planned.Err)
			switch {
			case planned.Removed:
				c.Status, c.Reason = schema.StatusSkipped, "removed since "+planned.Runtime.Labels.Revision
			case found.missing != nil:
				c.Status, c.Reason = schema.StatusSkipped, found.missing.Error()
			case lacksTool && plan.Discovered && !planned.Runtime.Named:
				c.Status, c.Reason = schema.StatusSkipped, planned.Err.Error()
			case planned.Err != nil:
				fail(&c.Result, planned.Err)
			}
			mc.contenders = append(mc.contenders, c)
		}
		cases = append(cases, mc)
	}
	return cases
}
