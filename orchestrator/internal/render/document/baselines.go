package document

import (
	"maps"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// IsChange is true when new code is compared with old, and a ratio reads as a change.
func (x *Index) IsChange() bool { return x.Labels.Across == schema.AcrossRevision }

func (x *Index) rank(runtime string) int { return x.peers[x.Labels.Peers(runtime)].place }

// alone is true when the benchmark has nothing to compare this result with.
func (x *Index) alone(b *Benchmark, result *schema.Result) bool {
	if x.Labels.Name(result) != result.Runtime {
		return false // its rivals are other benchmarks
	}
	return b.peers[x.Labels.Peers(result.Runtime)] == 1
}

// Versus names a ratio's baseline, and is empty where that goes without saying.
func (x *Index) Versus(baseline string) string {
	if x.IsChange() || len(x.peers) == 1 && baseline == x.Baseline {
		return ""
	}
	return "against " + baseline
}

// baselineNames lists the baseline of each group, where one name does not tell them.
func (x *Index) baselineNames() string {
	if !x.IsChange() && len(x.peers) < 2 {
		return x.Baseline
	}
	return Join(", ", lists.Distinct(Map(x.RuntimeNames, x.Labels.Baseline))...)
}

// describeBaselines tells a reader how to find the baseline of any of the ratios.
func (x *Index) describeBaselines(ratios []*schema.Result) string {
	byRank, standIns := map[int]string{}, false
	for _, r := range ratios {
		seen, ok := byRank[x.rank(r.Runtime)]
		standIns = standIns || ok && seen != x.Comparison(r).Baseline
		byRank[x.rank(r.Runtime)] = x.Comparison(r).Baseline
	}
	var baselines []string
	for _, rank := range slices.Sorted(maps.Keys(byRank)) {
		baselines = append(baselines, byRank[rank])
	}
	switch {
	case standIns:
		return Join(" with the same ", "the benchmark's own baseline", x.heldLabels(baselines))
	case len(baselines) == 1:
		return baselines[0]
	}
	return "the baseline with the same " + x.heldLabels(baselines) + " (" + abridge(baselines, 4) + ")"
}

// heldLabels names what tells the baselines' groups apart.
func (x *Index) heldLabels(baselines []string) string {
	var held []string
	add := func(across schema.Across, name string, of func(runtime string) any) {
		if across != x.Labels.Across && slices.ContainsFunc(baselines, func(b string) bool { return of(b) != of(baselines[0]) }) {
			held = append(held, name)
		}
	}
	if x.Labels.Across == schema.AcrossVersion {
		add("", "adapter", func(runtime string) any { return x.Declared[runtime].Adapter })
	} else {
		add(schema.AcrossRuntime, "runtime", func(runtime string) any { return x.Labels.Labels(runtime).Runtime })
	}
	add(schema.AcrossVariant, "variant", func(runtime string) any { return x.Labels.Labels(runtime).Variant })
	add(schema.AcrossRevision, "revision", func(runtime string) any { return x.Labels.Labels(runtime).Revision })
	add(schema.AcrossThreads, "thread count", func(runtime string) any { return x.Labels.Labels(runtime).Threads })
	return enumerate(held)
}
