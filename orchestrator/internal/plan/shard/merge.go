package shard

import (
	"cmp"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// Part is the report of one or more shards, with the name that messages use.
type Part struct {
	Name string
	*schema.Report
}

// Merge joins at least one part of a run, in any order, into a report that is
// still to be analysed. Each result keeps its own samples and its machine. The
// report is partial unless CheckComplete passes, and has no gate.
func Merge(parts []Part) (*schema.Report, error) {
	if err := checkOneRun(parts); err != nil {
		return nil, err
	}
	parts = slices.SortedFunc(slices.Values(parts), func(a, b Part) int { return cmp.Compare(a.Shards.Held[0], b.Shards.Held[0]) })
	first := parts[0]
	merged := &schema.Report{
		Format: schema.Format, Version: schema.Version, ToolVersion: first.ToolVersion,
		Metric: first.Metric, Across: first.Across, Suite: first.Suite, Seed: first.Seed, Settings: first.Settings,
		Shards: &schema.Shards{Count: first.Shards.Count, Plan: first.Shards.Plan, Order: first.Shards.Order, Seeds: map[int]int64{}},
	}
	for _, part := range parts {
		addProvenance(merged, part.Report)
		addRuntimes(merged, part.Runtimes)
		addResults(merged, part.Report)
		addMessages(merged, part.Report)
		addSources(merged, part.Sources)
	}
	slices.Sort(merged.Shards.Held)
	sortResults(merged)
	if err := CheckComplete(parts); err != nil {
		merged.Partial = true
		merged.Warnings = append(merged.Warnings, schema.Warning{
			Code: "shards-incomplete", Message: err.Error(), Advice: "finish the run and merge the shards' own reports again",
		})
	}
	merged.Warnings = slices.Concat(merged.Warnings, reconcileVersions(merged, parts), unlikeMachines(merged), unlikeBaselines(merged, parts))
	return merged, nil
}

func addProvenance(merged, part *schema.Report) {
	if len(merged.Results) == 0 { // An empty shard cannot know that the baseline's toolchain was missing.
		merged.Baseline = part.Baseline
	}
	merged.Title = cmp.Or(merged.Title, part.Title)
	if merged.StartedAt.IsZero() || part.StartedAt.Before(merged.StartedAt) {
		merged.StartedAt = part.StartedAt
	}
	if part.FinishedAt.After(merged.FinishedAt) {
		merged.FinishedAt = part.FinishedAt
	}
	if merged.Git == nil || orZero(part.Git).Dirty {
		merged.Git = part.Git
	}
	if part.Seed == nil || *part.Seed != orZero(merged.Seed) {
		merged.Seed = nil
	}
	for _, held := range part.Shards.Held {
		merged.Shards.Held = append(merged.Shards.Held, held)
		if seed, ok := part.Shards.Seeds[held]; ok {
			merged.Shards.Seeds[held] = seed
		} else if part.Seed != nil {
			merged.Shards.Seeds[held] = *part.Seed
		}
	}
	for _, fixture := range part.Fixtures {
		lists.Include(&merged.Fixtures, fixture)
	}
}

// addRuntimes keeps the suite's order, as far as the shards show it, by putting a
// new runtime before the one that follows it in its own shard.
func addRuntimes(merged *schema.Report, runtimes []schema.Runtime) {
	next := len(merged.Runtimes)
	for _, runtime := range slices.Backward(runtimes) {
		if known := slices.IndexFunc(merged.Runtimes, func(r schema.Runtime) bool { return r.Name == runtime.Name }); known >= 0 {
			next = known
		} else {
			merged.Runtimes = slices.Insert(merged.Runtimes, next, runtime)
		}
	}
}

// addResults leaves out the machine of an empty shard, which measured nothing.
func addResults(merged, part *schema.Report) {
	if len(part.Results) == 0 {
		return
	}
	machines := part.Machines
	if len(machines) == 0 {
		machines = []schema.Machine{{}}
	}
	renumbered := lists.Map(machines, func(machine schema.Machine) int { return lists.Include(&merged.Machines, machine) })
	for _, result := range part.Results {
		result.Machine = renumbered[result.Machine]
		merged.Results = append(merged.Results, result)
	}
}

func addMessages(merged, part *schema.Report) {
	for _, warning := range part.Warnings {
		warning.Message = part.Shards.String() + ": " + warning.Message
		merged.Warnings = append(merged.Warnings, warning)
	}
	for _, message := range part.Errors {
		merged.Errors = append(merged.Errors, part.Shards.String()+": "+message)
	}
}

// sortResults restores the suite's order. Benchmarks that another harness named
// only after the split go last.
func sortResults(merged *schema.Report) {
	order := merged.Shards.Order
	rank := make(map[string]int, len(order))
	for i, name := range order {
		rank[name] = i - len(order)
	}
	slices.SortStableFunc(merged.Results, func(a, b schema.Result) int { return cmp.Compare(rank[a.Benchmark], rank[b.Benchmark]) })
}

func addSources(merged *schema.Report, sources []schema.Source) {
	for _, source := range sources {
		if i := slices.IndexFunc(merged.Sources, func(s schema.Source) bool { return s.Path == source.Path }); i >= 0 {
			merged.Sources[i].Benchmarks = slices.Compact(slices.Sorted(slices.Values(slices.Concat(merged.Sources[i].Benchmarks, source.Benchmarks))))
		} else {
			merged.Sources = append(merged.Sources, source)
		}
	}
}
