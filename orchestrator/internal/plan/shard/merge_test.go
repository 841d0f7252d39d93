package shard

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

// threeShards has one benchmark each. Each machine is ten times as slow as the
// last, and java takes 2, 4 and 8 times as long as go.
func threeShards() []Part {
	var parts []Part
	for i, name := range []string{"b", "c", "a"} {
		goNs := 100 * math.Pow(10, float64(i))
		parts = append(parts, Part{Name: fmt.Sprintf("%d.json", i+1), Report: &schema.Report{
			StartedAt: time.Unix(int64(10-i), 0), FinishedAt: time.Unix(int64(20-i), 0), Seed: new(int64(i)),
			Settings: schema.Settings{Samples: 2, Outliers: "none"},
			Machines: []schema.Machine{{Hostname: fmt.Sprint("node", i)}},
			Shards:   &schema.Shards{Count: 3, Held: []int{i + 1}, Plan: "p", Order: []string{"a", "b", "c"}},
			Baseline: "go",
			Runtimes: []schema.Runtime{{Name: "go", Version: "1.26"}, {Name: "java", Version: "17"}},
			Results:  []schema.Result{resultOf(name, "go", goNs), resultOf(name, "java", goNs*float64(int(2)<<i))},
		}})
	}
	return parts
}

func resultOf(benchmark, runtime string, ns float64) schema.Result {
	samples := schema.Samples{ElapsedNs: []float64{ns, ns}}
	return schema.Result{
		Benchmark: benchmark, Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired,
		Processes: []schema.Process{{Set: 0, Samples: samples}, {Set: 1, Samples: samples}},
	}
}

func mustMerge(t *testing.T, parts ...Part) *schema.Report {
	t.Helper()
	merged, err := Merge(parts)
	if err != nil {
		t.Fatal(err)
	}
	return merged
}

func TestMergeCombinesRatiosButNotTimes(t *testing.T) {
	merged := mustMerge(t, threeShards()...)
	analysis.Analyze(merged)
	var got []string
	for _, result := range merged.Results {
		got = append(got, fmt.Sprint(result.Benchmark, " ", merged.Machines[result.Machine].Hostname, " ", result.Summary.TimeNs))
	}
	want := []string{"a node2 10000", "a node2 80000", "b node0 100", "b node0 200", "c node1 1000", "c node1 4000"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if mean := merged.GeoMeans[0]; mean.Runtime != "java" || math.Abs(mean.Ratio-4) > 1e-9 {
		t.Errorf("geometric mean is %+v, want 4 for java", mean)
	}
	if merged.Partial || len(merged.Warnings) > 0 || merged.StartedAt.Unix() != 8 || merged.FinishedAt.Unix() != 20 {
		t.Errorf("merged into %+v", merged)
	}
	if diff := cmp.Diff(map[int]int64{1: 0, 2: 1, 3: 2}, merged.Shards.Seeds); diff != "" || merged.Seed != nil {
		t.Errorf("seed %v\n%s", merged.Seed, diff)
	}
}

func TestMergeIgnoresTheOrderOfItsInputsAndCanBeRepeated(t *testing.T) {
	parts := threeShards()
	want := mustMerge(t, parts...)
	slices.Reverse(parts)
	for _, got := range []*schema.Report{mustMerge(t, parts...), mustMerge(t, Part{"all.json", want})} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestMergeKeepsTheOrderOfRuntimes(t *testing.T) {
	parts := threeShards()
	parts[0].Runtimes, parts[0].Results = parts[0].Runtimes[1:], parts[0].Results[1:]
	parts[2].Runtimes = append(parts[2].Runtimes, schema.Runtime{Name: "node"})
	want := []schema.Runtime{{Name: "go", Version: "1.26"}, {Name: "java", Version: "17"}, {Name: "node"}}
	if diff := cmp.Diff(want, mustMerge(t, parts...).Runtimes); diff != "" {
		t.Error(diff)
	}
}

func TestMergeRefusals(t *testing.T) {
	for want, change := range map[string]func(*schema.Report){
		"2.json is not a shard":                             func(r *schema.Report) { r.Shards = nil },
		"shard 1 of 3 is given twice, in 1.json and 2.json": func(r *schema.Report) { r.Shards.Held = []int{1, 2} },
		"split in 3 and the other in 4":                     func(r *schema.Report) { r.Shards.Count = 4 },
		"suites differ":                                     func(r *schema.Report) { r.Suite = &schema.Suite{Digest: "x"} },
		"plans differ":                                      func(r *schema.Report) { r.Shards.Plan = "q" },
		"settings differ (samples: 2, then 3)":              func(r *schema.Report) { r.Settings.Samples = 3 },
		`measured the commits "" and "abc"`:                 func(r *schema.Report) { r.Git = &schema.Git{Commit: "abc"} },
		`against the commits "" and "abc"`:                  func(r *schema.Report) { r.Git = &schema.Git{Against: "abc"} },
		`orchestrate "" and "2.0"`:                          func(r *schema.Report) { r.ToolVersion = "2.0" },
		`benchmark "b" is in both 1.json and 2.json`:        func(r *schema.Report) { r.Results[0].Benchmark = "b" },
	} {
		parts := threeShards()
		change(parts[1].Report)
		if _, err := Merge(parts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want %q", err, want)
		}
	}
}

func TestMergeWarnings(t *testing.T) {
	for want, change := range map[string]func(*schema.Report){
		"2.json is partial": func(r *schema.Report) { r.Partial = true },
		"java was 17 in shard 1 of 3; 21 in shard 2 of 3": func(r *schema.Report) { r.Runtimes[1].Version = "21" },
		"shard 2 of 3 had the baseline java":              func(r *schema.Report) { r.Baseline = "java" },
		"unlike machines":                                 func(r *schema.Report) { r.Machines[0].Arch = "arm64" },
		"shard 2 of 3: noisy":                             func(r *schema.Report) { r.Warnings = []schema.Warning{{Message: "noisy"}} },
	} {
		parts := threeShards()
		change(parts[1].Report)
		merged := mustMerge(t, parts...)
		if len(merged.Warnings) != 1 || !strings.Contains(merged.Warnings[0].Message, want) || merged.Gate != nil || merged.Partial != parts[1].Partial {
			t.Errorf("want the warning %q, got %+v", want, merged)
		}
	}
}

func TestMissingShardsMakeTheReportPartial(t *testing.T) {
	parts := threeShards()[1:2]
	if err := CheckComplete(parts); err == nil || err.Error() != "shards 1, 3 of 3 are missing" || !mustMerge(t, parts...).Partial {
		t.Errorf("error is %v", err)
	}
}

func TestMergeKeepsTitleMetricLaunchesAndProfiles(t *testing.T) {
	parts := threeShards()
	for _, part := range parts {
		part.Metric = schema.MeasureStartup
	}
	parts[1].Title = "Nightly"
	launched := &parts[2].Results[0]
	launched.Launches, launched.Profile = &schema.Launches{ColdStartNs: []float64{1, 2}}, &schema.Profile{Caveat: "biased"}
	merged := mustMerge(t, parts...)
	if first := merged.Results[0]; merged.Title != "Nightly" || merged.Metric != schema.MeasureStartup || first.Launches != launched.Launches || first.Profile != launched.Profile {
		t.Errorf("got %q by %q, with %+v", merged.Title, merged.Metric, first)
	}
	parts[1].Metric = ""
	if _, err := Merge(parts); err == nil || !strings.Contains(err.Error(), "--metric") {
		t.Errorf("shards of different metrics gave %v", err)
	}
}
