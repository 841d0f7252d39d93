package gate

import (
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

func limited(limit schema.Limit, percent float64) *File {
	file := new(File)
	file.Limit("--flag", limit, percent)
	return file
}

func with(status schema.Status, result schema.Result) schema.Result {
	result.Status, result.Reason, result.Processes = status, "why", nil
	return result
}

func TestABenchmarkThatLacksASide(t *testing.T) {
	old, today := measured("b", "go@old", 1, 1), measured("b", "go", 1, 1)
	sound := []schema.Result{measured("a", "go@old", 1, 1), measured("a", "go", 1, 1)}
	for want, c := range map[string]struct {
		results []schema.Result
		outcome schema.Outcome
	}{
		`"b" on go is new`:                           {append(sound, today), schema.OutcomePass},
		`"b" on go counts as new`:                    {append(sound, with(schema.StatusFailed, old), today), schema.OutcomePass},
		`"b" on go counts as new, since`:             {[]schema.Result{with(schema.StatusFailed, old), today}, schema.OutcomePass},
		`"b" on go is skipped by the old code alone`: {append(sound, with(schema.StatusSkipped, old), today), schema.OutcomeInconclusive},
		`"b" on go is skipped by the new code alone`: {append(sound, old, with(schema.StatusSkipped, today)), schema.OutcomeInconclusive},
		`"a" on go was removed`:                      {[]schema.Result{sound[0], today}, schema.OutcomeInconclusive},
		"has no measurement of it":                   {append(sound, with(schema.StatusWrongResult, old), today), schema.OutcomeFail},
	} {
		gate := limited(schema.LimitSlowdown, 5).Apply(reportOf(c.results...))
		lines := map[schema.Outcome][]string{schema.OutcomePass: gate.Excused, schema.OutcomeInconclusive: gate.Missing, schema.OutcomeFail: gate.Errors}[c.outcome]
		if gate.Outcome != c.outcome || len(lines) != 1 || !strings.Contains(lines[0], want) {
			t.Errorf("want %s, with %s: %+v", c.outcome, want, gate)
		}
	}
}

func TestAnOldSideThatFailsByChanceWasNotRepaired(t *testing.T) {
	report := reportOf(measured("a", "go@old", 1, 1), measured("a", "go", 2, 2))
	report.Results[0].Status = schema.StatusFailed
	analysis.Analyze(report)
	if gate := limited(schema.LimitSlowdown, 5).Apply(report); gate.Passed || Repaired(report)[&report.Results[0]] {
		t.Errorf("%+v", gate)
	}
}

func TestAnOldSideThatFailsThroughoutIsNoPass(t *testing.T) {
	report := reportOf(with(schema.StatusFailed, measured("a", "go@old")), measured("a", "go", 1, 1), with(schema.StatusFailed, measured("b", "go@old")), measured("b", "go", 1, 1))
	if gate := limited(schema.LimitSlowdown, 5).Apply(report); gate.Passed || len(gate.Missing) != 2 || Repaired(report)[&report.Results[0]] {
		t.Errorf("%+v", gate)
	}
}

func TestTheSuggestedLinesAcceptWhatFailedAndNothingElse(t *testing.T) {
	results := []schema.Result{measured("a(1)", "go@old", 1, 1), measured("a(1)", "go", 1.92, 1.92), measured("gone", "go@old", 1, 1)}
	file := limited(schema.LimitSlowdown, 5)
	lines := file.Apply(reportOf(results...)).ToAccept
	if !slices.Equal(lines, []string{`^gone$=0%`, `^a\(1\)$=115%`}) { // A tenth above 1.92 is 2.112.
		t.Fatalf("got %q", lines)
	}
	for _, line := range lines {
		if err := file.Accept(line, ""); err != nil {
			t.Fatal(err)
		}
	}
	if gate := file.Apply(reportOf(results...)); !gate.Passed || len(gate.Accepted) != 2 || len(gate.Excused) != 1 {
		t.Errorf("%+v", gate)
	}
	others := append(results, measured("a(1)0", "go@old", 1, 1), measured("a(1)0", "go", 2, 2))
	if gate := file.Apply(reportOf(others...)); !slices.Equal(outcomes(gate), []string{"slowdown 92 pass", "slowdown 100 fail"}) {
		t.Errorf("%+v", gate)
	}
	for _, bad := range []string{"a", "=5%", "a=5", "(=5%"} {
		if file.Accept(bad, "") == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestOnlyACommitsAcceptanceOutlivesItsRun(t *testing.T) {
	for commit, want := range map[string]bool{"": false, "abc": true} {
		report := reportOf(measured("a", "go@old", 1, 1), measured("a", "go", 2, 2))
		report.Gate = &schema.Gate{Accepted: []schema.Acceptance{{Pattern: "a", Percent: 150, Commit: commit}}}
		if gate := limited(schema.LimitSlowdown, 5).Apply(report); gate.Passed != want {
			t.Errorf("from %q: %+v", commit, gate)
		}
	}
}

func TestGrowthOfAllocations(t *testing.T) {
	allocating := func(runtime string, count, bytes float64) schema.Result {
		result := measured("a", runtime, 1, 1, 1)
		for _, process := range result.Processes {
			if process.Samples.Readings[schema.AllocBytes] = slices.Repeat([]float64{bytes}, 30); count >= 0 {
				process.Samples.Readings[schema.Allocs] = slices.Repeat([]float64{count}, 30)
			}
		}
		return result
	}
	for _, c := range []struct {
		old, today [2]float64
		want       string
		of         schema.Population
	}{
		{[2]float64{0, 0}, [2]float64{0, 0}, "0 pass", schema.OfAllocations},
		{[2]float64{0, 0}, [2]float64{0.02, 3}, "0 pass", schema.OfAllocations},
		{[2]float64{0, 0}, [2]float64{1, 8}, "100 fail", schema.OfAllocations},
		{[2]float64{4, 64}, [2]float64{5, 64}, "25 fail", schema.OfAllocations},
		{[2]float64{4, 64}, [2]float64{4, 640}, "900 fail", schema.OfAllocatedBytes},
		{[2]float64{4, 64}, [2]float64{0, 0}, "-100 pass", schema.OfAllocations},
		{[2]float64{-1, 100}, [2]float64{-1, 109}, "9 pass", schema.OfAllocatedBytes},
	} {
		gate := limited(schema.LimitAllocGrowth, 10).Apply(reportOf(allocating("go@old", c.old[0], c.old[1]), allocating("go", c.today[0], c.today[1])))
		if !slices.Equal(outcomes(gate), []string{"alloc_growth " + c.want}) || gate.Decisions[0].Of != c.of {
			t.Errorf("%+v: %+v", c, gate)
		}
	}
	if gate := limited(schema.LimitAllocGrowth, 10).Apply(reportOf(measured("a", "go@old", 1, 1), measured("a", "go", 1, 1))); len(gate.Errors) != 1 {
		t.Errorf("without a counter: %+v", gate)
	}
}

func TestShardsMustShareTheirLimits(t *testing.T) {
	report := reportOf(measured("a", "go@old", 1, 1), measured("a", "go", 1, 1))
	five, ten := limited(schema.LimitSlowdown, 5).Apply(report), limited(schema.LimitSlowdown, 10).Apply(report)
	if joined, err := Join([]*schema.Gate{five, five}); err != nil || len(joined.Thresholds) != 1 || joined.Decisions != nil {
		t.Errorf("%+v, %v", joined, err)
	}
	for _, other := range []*schema.Gate{ten, nil} {
		if _, err := Join([]*schema.Gate{five, other}); err == nil {
			t.Errorf("joined with %+v", other)
		}
	}
}
