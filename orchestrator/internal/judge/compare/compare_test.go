package compare

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/schema"
)

func result(benchmark, runtime string, processTimes ...float64) schema.Result {
	r := schema.Result{Benchmark: benchmark, Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired}
	for set, time := range processTimes {
		r.Processes = append(r.Processes, schema.Process{Set: set, Samples: schema.Samples{ElapsedNs: []float64{time - 1, time + 1}}})
	}
	return r
}

func reportOf(results ...schema.Result) *schema.Report {
	report := &schema.Report{Results: results, Baseline: results[0].Runtime, Settings: schema.Settings{MarginPct: 2}}
	for _, r := range results {
		if !slices.ContainsFunc(report.Runtimes, func(runtime schema.Runtime) bool { return runtime.Name == r.Runtime }) {
			report.Runtimes = append(report.Runtimes, schema.Runtime{Name: r.Runtime})
		}
	}
	return report
}

func join(t *testing.T, old, current *schema.Report) (report *schema.Report, rows, warnings []string) {
	t.Helper()
	report, err := Reports(old, current)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range report.Results {
		row := label(r)
		if r.Comparison != nil {
			row += " " + string(r.Comparison.Verdict)
		}
		rows = append(rows, row)
	}
	for _, warning := range report.Warnings {
		warnings = append(warnings, warning.Message)
	}
	return report, rows, warnings
}

func TestEachRuntimeMeetsItsEarlierSelf(t *testing.T) {
	report, rows, warnings := join(t,
		reportOf(result("a", "go", 90, 100, 110), result("a", "java", 500, 501), result("a", "node", 9, 9), result("gone", "go", 9, 9)),
		reportOf(result("a", "java", 500, 501), result("a", "go", 180, 200, 220), result("fresh", "go", 9, 9)))
	want := []string{
		"a on java@old baseline", "a on java same", "a on go@old baseline", "a on go slower", "fresh on go", "gone on go@old baseline",
		"added: fresh on go", "removed: a on node, gone on go",
	}
	if diff := cmp.Diff(want, slices.Concat(rows, warnings)); diff != "" {
		t.Fatal(diff)
	}
	// The processes line up, but were not measured together. So the interval is
	// Welch's: each side errs by 10%/√3, and t is 2.776 at 4 degrees of freedom.
	comparison := report.Results[3].Comparison
	if high := 2 * math.Exp(2.776*0.1*math.Sqrt(2.0/3)); comparison.Design != schema.DesignImported || math.Abs(comparison.Interval.High-high) > 0.001 {
		t.Errorf("%+v reaches %v, want %v", comparison, comparison.Interval.High, high)
	}
}

func TestLoneRuntimesMeetWhateverTheirNames(t *testing.T) {
	old := reportOf(result("a", "before@main", 900, 901), result("a", "before", 100, 101))
	old.Runtimes[0].Labels = schema.Labels{Runtime: old.Runtimes[1].Name, Revision: "main"}
	_, rows, _ := join(t, old, reportOf(result("a", "after", 200, 201)))
	if diff := cmp.Diff([]string{"a on before@old baseline", "a on after slower"}, rows); diff != "" {
		t.Error(diff)
	}
}

func TestNothingInCommonIsAnError(t *testing.T) {
	if _, err := Reports(reportOf(result("a", "go", 9)), reportOf(result("b", "go", 9))); err == nil {
		t.Error("no error")
	}
}

func TestWhatWeakensAComparisonIsNamed(t *testing.T) {
	old, current := reportOf(result("a", "go", 100)), reportOf(result("a", "go", 900, 901))
	old.Machines, current.Machines = []schema.Machine{{CPU: "slow", MemoryBytes: 1000}}, []schema.Machine{{CPU: "fast", MemoryBytes: 1001}}
	old.Runtimes[0].Version, current.Runtimes[0].Version = "1.25", "1.26"
	old.Settings.Samples, old.Partial, old.Fixtures = 7, true, []schema.Fixture{{SHA256: "aa"}}
	report, rows, warnings := join(t, old, current)
	for _, want := range []string{"may differ by any amount: a on go", "was version 1.25", "(cpu: slow, then fast)", "samples: 7", "(fixtures) differ", "partial"} {
		if !strings.Contains(strings.Join(warnings, "\n"), want) {
			t.Errorf("%q is not in %q", want, warnings)
		}
	}
	if rows[1] != "a on go unclear" || report.Machines[report.Results[0].Machine].CPU != "slow" {
		t.Errorf("%q on %v", rows, report.Machines)
	}
}

func TestRoundedAndBrokenResultsDoNotAgree(t *testing.T) {
	joined := func(before, after schema.Value) []schema.Result {
		old, current := result("a", "node", 9, 10), result("a", "node", 9, 10)
		old.Value, current.Value, old.Check, current.Check = &before, &after, schema.CheckAgreed, schema.CheckAgreed
		report, _, _ := join(t, reportOf(old), reportOf(current))
		return report.Results
	}
	exact, rounded := schema.Value{Type: schema.TypeInt, Text: "1152921504706846976"}, schema.Value{Type: schema.TypeFloat, Text: "1152921504606847000"}
	if got := joined(exact, rounded)[1].Status; got != schema.StatusWrongResult {
		t.Errorf("a rounded result is %s", got)
	}
	nan := schema.Value{Type: schema.TypeFloat, Text: "NaN"}
	for _, got := range joined(nan, nan) {
		if got.Check != schema.CheckNone {
			t.Errorf("NaN on %s is %s", got.Runtime, got.Check)
		}
	}
}

func TestDifferentResultsGetNoRatio(t *testing.T) {
	for _, c := range []struct {
		kind         schema.ValueType
		old, current string
		check        schema.Check
		agree        bool
	}{
		{schema.TypeInt, "9007199254740992", "9007199254740993", schema.CheckAgreed, false},
		{schema.TypeInt, "1", "2", schema.CheckOff, true},
		{schema.TypeFloat, "0.3", "0.30000000000000004", schema.CheckAgreed, true},
		{schema.TypeFloat, "0.3", "Infinity", schema.CheckAgreed, false},
	} {
		old, current := result("a", "go", 9, 10), result("a", "go", 9, 10)
		old.Value, current.Value, current.Check = &schema.Value{Type: c.kind, Text: c.old}, &schema.Value{Type: c.kind, Text: c.current}, c.check
		report, _, _ := join(t, reportOf(old), reportOf(current))
		if got := report.Results[1]; (got.Comparison != nil) != c.agree || (got.Status == schema.StatusOK) != c.agree {
			t.Errorf("%+v: %s, %+v", c, got.Status, got.Comparison)
		}
	}
}
