// Package shard splits a plan among machines and joins their reports again.
//
// Times from two machines cannot be compared, but ratios can. So a benchmark stays
// whole, with all its contenders on one machine, and only whole benchmarks are dealt
// out. The split depends on the plan alone: every machine works it out by itself, and
// [Merge] proves from a digest that the parts belong to one run.
package shard

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// Select removes from plan the cases that are not in the shard "I/N". A benchmark
// stays whole, with all its params and contenders, and a shard may be empty. The
// split depends on the plan alone, so call it before looking for toolchains.
func Select(plan *suite.Plan, spec string) (*schema.Shards, error) {
	index, count, err := parse(spec)
	if err != nil {
		return nil, err
	}
	var names []string
	contenders := map[string]int{}
	for _, c := range plan.Cases {
		if _, seen := contenders[c.Benchmark]; !seen {
			names = append(names, c.Benchmark)
		}
		contenders[c.Benchmark] += len(c.Contenders)
	}
	shards := &schema.Shards{Count: count, Held: []int{index}, Plan: digest(plan), Order: names}
	owner := deal(names, contenders, count)
	plan.Cases = slices.DeleteFunc(plan.Cases, func(c suite.Case) bool { return owner[c.Benchmark] != index })

	used := map[string]bool{}
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			used[contender.Runtime.Name] = true
		}
	}
	plan.Runtimes = slices.DeleteFunc(plan.Runtimes, func(runtime *suite.Runtime) bool { return !used[runtime.Name] })
	return shards, nil
}

func parse(spec string) (index, count int, err error) {
	before, after, _ := strings.Cut(spec, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(before))
	count, countErr := strconv.Atoi(strings.TrimSpace(after))
	switch {
	case indexErr != nil || countErr != nil:
		return 0, 0, fmt.Errorf("--shard %q is not of the form I/N, such as 2/4", spec)
	case count < 1 || count > schema.MaxShards:
		return 0, 0, fmt.Errorf("--shard %s: the number of shards must be from 1 to %d", spec, schema.MaxShards)
	case index < 1 || index > count:
		return 0, 0, fmt.Errorf("--shard %s: shards count from 1 to %d", spec, count)
	}
	return index, count, nil
}

// deal hands out the benchmarks, largest first, each to the shard with the
// fewest contenders so far. Every contender has the same time budget.
func deal(names []string, contenders map[string]int, count int) map[string]int {
	largestFirst := slices.Clone(names)
	slices.SortStableFunc(largestFirst, func(a, b string) int { return cmp.Compare(contenders[b], contenders[a]) })
	owner := make(map[string]int, len(names))
	load := make([]int, count)
	for _, name := range largestFirst {
		lightest := slices.Index(load, slices.Min(load))
		load[lightest] += contenders[name]
		owner[name] = lightest + 1
	}
	return owner
}

// digest covers what the suite and the flags select, and no path of this machine.
func digest(plan *suite.Plan) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q\n", plan.Suite.Digest, plan.Baseline)
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			fmt.Fprintf(hash, "%q %q %q\n", c.Benchmark, c.Params.String(), contender.Runtime.Name)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
