package sheet

import (
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/schema"
)

// Functions has a row for each function of each profiled contender: first those whose time
// changed, by how much, and then the rest, by their own time. A change within the noise is empty.
func Functions(cases []profile.Case) Sheet {
	header := []string{"benchmark", "params", "runtime", "function", "self_ns", "total_ns", "change_ns", "change_error_ns", "where", "origin", "alloc_bytes"}
	return Sheet{header, func(emit func(...value)) {
		for _, c := range cases {
			for _, contender := range c.Contenders {
				emitFunctions(contender, emit)
			}
		}
	}}
}

func emitFunctions(c *profile.Contender, emit func(...value)) {
	costs, times, allocated := c.Time.Costs(), map[schema.Function]profile.Cost{}, map[schema.Function]value{}
	for _, cost := range costs {
		times[cost.Function] = cost
	}
	if c.Allocations != nil {
		for _, site := range c.Allocations.Costs() {
			allocated[site.Function] = number(site.Self)
		}
	}
	listed := map[schema.Function]bool{}
	add := func(function schema.Function, change, changeError value) {
		if cost := times[function]; !listed[function] {
			listed[function] = true
			emit(textValue(c.Benchmark), textValue(quotedParams(c.Params)), textValue(c.Runtime), textValue(function.Name),
				number(cost.Self), number(cost.Total), change, changeError, textValue(function.Where), textValue(function.Origin), allocated[function])
		}
	}
	if c.Diff != nil {
		for _, change := range c.Diff.Changes {
			add(change.Function, number(change.Ns()), number(change.ErrorNs))
		}
	}
	for _, cost := range costs {
		add(cost.Function, value{}, value{})
	}
}
