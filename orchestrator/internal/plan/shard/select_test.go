package shard

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// planOf has a benchmark for each size, with that many cases of one contender.
func planOf(sizes ...int) *suite.Plan {
	runtime := &suite.Runtime{Runtime: adapters.Runtime{Name: "go"}}
	plan := &suite.Plan{Runtimes: []*suite.Runtime{runtime}}
	for i, size := range sizes {
		for n := range size {
			plan.Cases = append(plan.Cases, suite.Case{
				Benchmark:  fmt.Sprint("b", i),
				Params:     schema.Params{{Name: "n", Value: schema.Value{Text: fmt.Sprint(n)}}},
				Contenders: []suite.Contender{{Runtime: runtime}},
			})
		}
	}
	return plan
}

// Shards made by different releases must agree, so the split itself is pinned.
func TestSelectDealsTheLargestFirst(t *testing.T) {
	for spec, want := range map[string][]string{"1/2": {"b1", "b1", "b1", "b3"}, " 2 / 2 ": {"b0", "b2", "b2"}, "5/5": nil} {
		plan := planOf(1, 3, 2, 1)
		if _, err := Select(plan, spec); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range plan.Cases {
			got = append(got, c.Benchmark)
		}
		if diff := cmp.Diff(want, got); diff != "" || len(plan.Runtimes) != min(1, len(want)) {
			t.Errorf("%s has %d runtimes\n%s", spec, len(plan.Runtimes), diff)
		}
	}
}

func TestShardsPartitionThePlanEvenly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(1, 6), 1, 20).Draw(t, "sizes")
		count := rapid.IntRange(1, 8).Draw(t, "count")
		home, digests, found := map[string]int{}, map[string]bool{}, 0
		var loads []int
		for index := 1; index <= count; index++ {
			plan := planOf(sizes...)
			plan.Dir = fmt.Sprint("/checkout/", index)
			shards, err := Select(plan, fmt.Sprintf("%d/%d", index, count))
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range plan.Cases {
				if other := home[c.Benchmark]; other != 0 && other != index {
					t.Fatalf("%s is in shards %d and %d", c.Benchmark, other, index)
				}
				home[c.Benchmark] = index
			}
			digests[shards.Plan], found, loads = true, found+len(plan.Cases), append(loads, len(plan.Cases))
		}
		if found != len(planOf(sizes...).Cases) || len(digests) != 1 || slices.Max(loads)-slices.Min(loads) > slices.Max(sizes) {
			t.Fatalf("loads %v, %d digests", loads, len(digests))
		}
	})
}

func TestTheDigestFollowsThePlan(t *testing.T) {
	otherBaseline := planOf(1, 2)
	otherBaseline.Baseline = "java"
	for _, other := range []*suite.Plan{planOf(1), planOf(2, 1), otherBaseline} {
		if digest(other) == digest(planOf(1, 2)) {
			t.Errorf("%+v has the digest of another plan", other)
		}
	}
}

func TestSelectRefusals(t *testing.T) {
	for spec, want := range map[string]string{
		"0/2": "count from 1 to 2", "3/2": "count from 1 to 2", "1/0": "from 1 to 10000", "1/10001": "from 1 to 10000",
		"": "I/N", "2": "I/N", "1/2/3": "I/N", "a/b": "I/N", "1.5/2": "I/N",
	} {
		if _, err := Select(planOf(1), spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", spec, err)
		}
	}
}
