package discover

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// regroup gathers what was listed into cases by name and params, so that a benchmark
// meets its namesakes on other runtimes and in other revisions.
func regroup(plan *suite.Plan, listings []*listing, passedOver []string) error {
	ambiguous := ambiguousNames(listings)
	gathered := caseList{index: map[string]int{}}
	names := passedOver
	var unlisted []error
	for _, l := range listings {
		if l.Err != nil && len(l.benchmarks) == 0 {
			if !l.whole {
				unlisted = append(unlisted, fmt.Errorf("%s on %s could not be listed: %w", l.entry.Title(), l.Runtime.Name, WithOutput(l.Err)))
				plan.Unlisted = append(plan.Unlisted, l.caseOf(adapters.Listed{}, false))
				continue
			}
			l.benchmarks = []adapters.Listed{{Params: l.entry.Params}}
		}
		for _, benchmark := range l.benchmarks {
			c := l.caseOf(benchmark, ambiguous[benchmark.Name])
			names = append(names, c.Benchmark)
			switch {
			case plan.Filter.Excludes(cmp.Or(benchmark.Name, c.Benchmark), c.Params, c.Group) || plan.Filter.Excludes(c.Benchmark, c.Params, c.Group):
			case !l.whole && !plan.Filter.Selects(cmp.Or(benchmark.Name, c.Benchmark), c.Params, c.Group) && !plan.Filter.Selects(c.Benchmark, c.Params, c.Group):
			case errors.Is(benchmark.Err, adapters.ErrSkipped) && !l.Pinned:
				plan.Unlisted = append(plan.Unlisted, c)
			default:
				gathered.add(c, c.Contenders[0])
			}
		}
	}
	if plan.Cases = gathered.cases; len(plan.Cases) == 0 {
		if plan.Filter.All() {
			return fmt.Errorf("%w: their harnesses list none; they may skip themselves, or need build tags", ErrNone)
		}
		if len(names) > 0 || len(unlisted) == 0 {
			unlisted = append(unlisted, plan.Filter.NoMatch(slices.Sorted(slices.Values(names))))
		}
		return errors.Join(unlisted...)
	}
	for _, err := range unlisted {
		plan.Warnings = append(plan.Warnings, notListed(err))
	}
	plan.Prune()
	return nothingInstalled(plan)
}

// caseOf has one contender.
func (l *listing) caseOf(benchmark adapters.Listed, ambiguous bool) suite.Case {
	c, contender := *l.entry, l.Contender
	contender.Implementation, contender.Foreseen = benchmark.Implementation, benchmark.Err
	contender.FullName = qualified(c.Benchmark, cmp.Or(benchmark.FullName, benchmark.Name))
	if c.Benchmark = cmp.Or(benchmark.Name, c.Benchmark); ambiguous {
		c.Benchmark = qualified(l.entry.Benchmark, c.Benchmark)
	}
	if errors.Is(benchmark.Err, adapters.ErrSkipped) {
		contender.Err = benchmark.Err
	} else if errors.Is(benchmark.Err, adapters.ErrNoTime) {
		contender.Skip, contender.Foreseen = benchmark.Err.Error(), nil
	}
	c.Params, c.Contenders = benchmark.Params, []suite.Contender{contender}
	return c
}

// ambiguousNames are those that two entries list for one runtime, with the same params.
func ambiguousNames(listings []*listing) map[string]bool {
	ambiguous, owners := map[string]bool{}, map[[2]string]string{}
	for _, l := range listings {
		for _, benchmark := range l.benchmarks {
			name := cmp.Or(benchmark.Name, l.entry.Benchmark)
			row := [2]string{(&suite.Case{Benchmark: name, Params: benchmark.Params}).Key(), l.Runtime.Name}
			if owner, taken := owners[row]; taken && owner != l.entry.Benchmark {
				ambiguous[name] = true
			}
			owners[row] = l.entry.Benchmark
		}
	}
	return ambiguous
}

func qualified(entry, name string) string { return entry + "." + name }

// nothingInstalled is an error if every benchmark lacks a toolchain or its packages.
func nothingInstalled(plan *suite.Plan) error {
	var causes []error
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			if _, missing := errors.AsType[*adapters.MissingError](contender.Err); !missing || !plan.Discovered {
				return nil
			}
			if !slices.ContainsFunc(causes, func(cause error) bool { return cause.Error() == contender.Err.Error() }) {
				causes = append(causes, contender.Err)
			}
		}
	}
	return errors.Join(causes...)
}

type caseList struct {
	cases []suite.Case
	index map[string]int
}

func (list *caseList) add(c suite.Case, contender suite.Contender) {
	at, known := list.index[c.Key()]
	if c.Contenders = nil; !known {
		at = len(list.cases)
		list.cases, list.index[c.Key()] = append(list.cases, c), at
	}
	gathered := &list.cases[at]
	if c.Expect != nil {
		c.Contenders = gathered.Contenders
		*gathered = c
	}
	for i, other := range gathered.Contenders {
		if other.Runtime == contender.Runtime {
			gathered.Contenders[i].Err = fmt.Errorf("two benchmarks on %s are both called %s; name each one in the suite", other.Runtime.Name, c.Title())
			return
		}
	}
	gathered.Contenders = append(gathered.Contenders, contender)
}
