package revision

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// side is the plan of one tree. Today's has no label.
type side struct {
	plan  *suite.Plan
	label string
}

// merge leaves in plan the contenders of all sides. Today's suite gives the order,
// and what each case must return.
func merge(plan *suite.Plan, sides []side) {
	var cases []suite.Case
	var runtimes []*suite.Runtime
	index, rank := map[string]int{}, map[schema.Labels]int{}
	for _, s := range append([]side{{plan: plan}}, sides...) {
		for _, c := range s.plan.Cases {
			if _, known := index[c.Key()]; !known {
				c.Contenders, index[c.Key()] = nil, len(cases)
				cases = append(cases, c)
			}
		}
		for _, runtime := range s.plan.Runtimes {
			if rank[runtime.Today()] == 0 {
				rank[runtime.Today()] = len(rank) + 1
			}
		}
	}
	for _, s := range sides {
		for _, runtime := range s.plan.Runtimes {
			if runtimes = append(runtimes, runtime); s.label != "" {
				runtime.Name, runtime.Labels.Revision = runtime.Name+"@"+s.label, s.label
			}
		}
		for _, c := range s.plan.Cases {
			merged := &cases[index[c.Key()]]
			merged.Contenders = append(merged.Contenders, c.Contenders...)
		}
	}
	order := func(a, b *suite.Runtime) int { return rank[a.Today()] - rank[b.Today()] }
	slices.SortStableFunc(runtimes, order)
	for _, c := range cases {
		slices.SortStableFunc(c.Contenders, func(a, b suite.Contender) int { return order(a.Runtime, b.Runtime) })
	}
	plan.Cases, plan.Runtimes = cases, runtimes
	plan.Prune()
}

// markUnpaired warns of the benchmarks that only one side has.
func markUnpaired(plan *suite.Plan, options Options) {
	var added, removed []string
	parents := parentsToday(plan)
	for _, c := range plan.Cases {
		for i := range c.Contenders {
			contender := &c.Contenders[i]
			earlier := contender.Runtime.Labels.Revision != ""
			paired := slices.ContainsFunc(c.Contenders, func(other suite.Contender) bool {
				return other.Runtime.Today() == contender.Runtime.Today() && (other.Runtime.Labels.Revision != "") != earlier
			})
			name := c.Title() + " on " + strings.TrimSuffix(contender.Runtime.Name, "@"+contender.Runtime.Labels.Revision)
			switch {
			case paired:
			case earlier:
				// A harness that cannot build a benchmark may know it only by its parent's name.
				// Building it tells that failure from a removal.
				contender.Removed, removed = !parents[c.Title()], append(removed, name)
			default:
				added = append(added, name)
			}
		}
	}
	if len(added) > 0 {
		warning := schema.Warning{Code: "added", Message: "added: " + abridge(added), Advice: "these have no old time, so nothing is known about a change in them"}
		if !options.SameBenchmarks {
			warning.Advice += ". To run today's benchmark files on the old code, add --same-benchmarks"
		}
		plan.Warnings = append(plan.Warnings, warning)
	}
	if len(removed) > 0 {
		plan.Warnings = append(plan.Warnings, schema.Warning{
			Code: "removed", Message: "removed: " + abridge(slices.Compact(removed)),
			Advice: "these have no new time, so a slowdown in them would go unseen. Check that they were meant to go",
		})
	}
}

// parentsToday holds the names under which today's code has params or sub-benchmarks.
func parentsToday(plan *suite.Plan) map[string]bool {
	parents := map[string]bool{}
	for _, c := range plan.Cases {
		if slices.ContainsFunc(c.Contenders, func(contender suite.Contender) bool { return contender.Runtime.Labels.Revision == "" }) {
			parent, _, _ := strings.Cut(c.Benchmark, "/")
			parents[parent] = parents[parent] || parent != c.Title()
		}
	}
	return parents
}

func abridge(names []string) string {
	const shown = 10
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
