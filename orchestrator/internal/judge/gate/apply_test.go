package gate

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

// measured has a process for each scale, with calls of 1 to 30 ns times that
// scale. Each call writes 100 bytes and keeps 1,000.
func measured(benchmark, runtime string, scales ...float64) schema.Result {
	result := schema.Result{Benchmark: benchmark, Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired}
	for set, scale := range scales {
		samples := schema.Samples{Readings: map[schema.Metric][]float64{}}
		for i := 1.0; i <= 30; i++ {
			samples.ElapsedNs, samples.Ops = append(samples.ElapsedNs, i*scale), append(samples.Ops, 1)
			samples.Readings[schema.WriteBytes] = append(samples.Readings[schema.WriteBytes], 100)
			samples.Readings[schema.RSSBytes] = append(samples.Readings[schema.RSSBytes], 1000*i)
		}
		warmup := &schema.Warmup{Samples: schema.Samples{ElapsedNs: []float64{50}}}
		result.Processes = append(result.Processes, schema.Process{Set: set, Samples: samples, Warmup: warmup})
	}
	return result
}

func reportOf(results ...schema.Result) *schema.Report {
	report := &schema.Report{
		Machines: []schema.Machine{{OS: "linux", Arch: "amd64"}}, Results: results,
		Settings: schema.Settings{Outliers: schema.OutliersIQR}, Runtimes: []schema.Runtime{{Name: "go"}},
	}
	if results[0].Runtime == "go@old" {
		report.Runtimes = []schema.Runtime{{Name: "go@old", Labels: schema.Labels{Runtime: "go", Revision: "old"}}, {Name: "go"}}
	}
	analysis.Analyze(report)
	return report
}

func outcomes(gate *schema.Gate) (list []string) {
	for _, d := range gate.Decisions {
		list = append(list, fmt.Sprintf("%s %.6g %s", d.Limit, d.Measured, d.Outcome))
	}
	return list
}

func TestCeilingsAreInclusive(t *testing.T) {
	file := mustRead(t, `{linux/amd64: {a: {p50: 15ns, p95: 28ns, rss: 30kB, rss_growth: 28999, write_bytes: 0}}, darwin/arm64: {b: {rss: 1}}}`)
	gate := file.Apply(reportOf(measured("a", "go", 1)))
	want := []string{"p50 15 pass", "p95 29 fail", "rss 30000 pass", "rss_growth 29000 fail", "write_bytes 100 fail"}
	if diff := cmp.Diff(want, outcomes(gate)); diff != "" || gate.Passed || len(gate.Errors) > 0 {
		t.Errorf("%s\n%+v", diff, gate)
	}
}

func TestPercentilesKeepOutliers(t *testing.T) {
	result := measured("a", "go", 1)
	samples := &result.Processes[0].Samples
	samples.ElapsedNs[0], samples.ElapsedNs[1], samples.Ops[1] = 5000, 10000, 2
	gate := mustRead(t, `{"*": {a: {p95: 1us}}}`).Apply(reportOf(result))
	if !slices.Equal(outcomes(gate), []string{"p95 5000 fail"}) || gate.Decisions[0].Of != schema.OfBatchMeans {
		t.Errorf("%+v", gate)
	}
}

func TestTheNarrowestThresholdWins(t *testing.T) {
	result := measured("a b", "go", 1)
	result.Params = schema.Params{{Name: "n", Value: schema.Value{Text: "1"}}, {Name: "s", Value: schema.Value{Text: "x y"}}}
	for _, platforms := range []string{
		`{"*": {"* n=1": {runtimes: {go: {p50: 1ns}}}, a b: {p50: 99ns}}}`,
		`{"*": {a b n=1: {p50: 99ns}, a b: {runtimes: {go: {p50: 1ns}}}}}`,
		`{"*": {a b n=1: {p50: 1ns}, a b s=x y n=1: {p50: 99ns}}}`,
		`{"*": {a b: {runtimes: {go: {p50: 99ns}}}}, linux/amd64: {a b: {p50: 1ns}}}`,
		`{"*": {a b: {p50: 1ns}}, linux/amd64: {a b: {p50: 99ns}}}`,
		`{"*": {a b n=1: {p50: 100ns}, a b s=x y: {p50: 99ns}}}`,
		`{"*": {a b n=1: {p50: none}, a b s=x y: {p50: 99ns}}}`,
		`{"*": {"*": {p50: 99ns, alloc_bytes: 1}, a b: {alloc_bytes: none}}}`,
	} {
		gate := mustRead(t, platforms).Apply(reportOf(result))
		if !gate.Passed || len(gate.Decisions) != 1 || gate.Decisions[0].Ceiling != 99 {
			t.Errorf("%s: %+v", platforms, gate)
		}
	}
}

func TestSlowdownGoesByItsInterval(t *testing.T) {
	file := mustRead(t, `{"*": {"*": {slowdown: 5%}}}`)
	for _, c := range []struct {
		scales        []float64
		want          string
		loose, strict bool
	}{
		{[]float64{0.999, 1, 1.001}, "pass", true, true},
		{[]float64{1, 1.1, 1.2}, "inconclusive", false, false},
		{[]float64{0.9, 1, 1.1}, "inconclusive", false, false},
		{[]float64{1.099, 1.1, 1.101}, "fail", false, false},
	} {
		report := reportOf(measured("a", "go@old", 1, 1, 1), measured("a", "go", c.scales...))
		file.Strict = false
		loose := file.Apply(report)
		file.Strict = true
		strict := file.Apply(report)
		if len(loose.Decisions) != 1 || string(loose.Decisions[0].Outcome) != c.want || loose.Passed != c.loose || strict.Passed != c.strict || string(loose.Outcome) != c.want {
			t.Errorf("%v: %v, passed %v, strictly %v", c.scales, outcomes(loose), loose.Passed, strict.Passed)
		}
	}
}

func TestPeakMemoryHasALimitOfItsOwn(t *testing.T) {
	result := measured("a", "go", 1)
	result.Processes[0].PeakRSSBytes = new(100.0 * (1 << 20))
	gate := mustRead(t, `{"*": {a: {rss: 30MiB, peak_rss: 30MiB}}}`).Apply(reportOf(result))
	if !slices.Equal(outcomes(gate), []string{"rss 30000 pass", "peak_rss 1.04858e+08 fail"}) || !strings.Contains(gate.Decisions[0].Advice, "peaked at 100MiB") {
		t.Errorf("%+v", gate)
	}
}

func TestWhatIsMissingIsListedAndFailsAStrictGate(t *testing.T) {
	for want, change := range map[string]func(*schema.Report){
		`"b" on go was removed`:                 func(r *schema.Report) { r.Results = append(r.Results, measured("b", "go@old", 1, 1)) },
		`the log was cut short after "a" on go`: func(r *schema.Report) { r.Results[1].Notes = []schema.Warning{{Code: "cut-short"}} },
	} {
		report := reportOf(measured("a", "go@old", 1, 1), measured("a", "go", 1, 1))
		change(report)
		for _, strict := range []bool{false, true} {
			file := &File{Strict: strict}
			file.Limit("--max-slowdown", schema.LimitSlowdown, 5)
			if gate := file.Apply(report); !slices.Equal(gate.Missing, []string{want}) || gate.Passed || (gate.Outcome == schema.OutcomeFail) != strict {
				t.Errorf("want %s: %+v", want, gate)
			}
		}
	}
}

func TestNothingPassesByAccident(t *testing.T) {
	const generous = `{"*": {a: {p50: 1s}}}`
	for _, c := range []struct {
		want, platforms string
		change          func(*schema.Report)
	}{
		{"no section for linux/amd64", `{linux/arm64: {a: {p50: 1s}}}`, nil},
		{`"c" matches no benchmark`, `{"*": {a: {p50: 1s}, c: {p50: 1s}}}`, nil},
		{`"a n=1" matches no benchmark`, `{"*": {a n=1: {p50: 1s}}}`, nil},
		{`runtime "java" matches nothing`, `{"*": {a: {p50: 1s, runtimes: {java: {p50: 1s}}}}}`, nil},
		{"sets no limit", `{"*": {a: {p50: none}}}`, nil},
		{"not measured (no counter)", `{"*": {a: {p50: 1s, alloc_bytes: 1GB}}}`, func(r *schema.Report) {
			r.Results[0].Unmeasured = map[schema.Metric]string{schema.AllocBytes: "no counter"}
		}},
		{"not measured", `{"*": {a: {write_bytes: 1GB}}}`, func(r *schema.Report) { r.Results[0].Processes[1].Samples.Readings = nil }},
		{"nothing to compare with", `{"*": {a: {slowdown: 5%}}}`, nil},
		{"one process a side", `{"*": {a: {slowdown: 500%}}}`, func(r *schema.Report) { *r = *reportOf(measured("a", "go@old", 1), r.Results[0]) }},
		{"does not name its platform", `{"*": {a: {p50: 1s}}, linux/amd64: {a: {p50: 1ns}}}`, func(r *schema.Report) { r.Machines = nil }},
		{"partial", generous, func(r *schema.Report) { r.Partial = true }},
		{"1 of 2 shards", generous, func(r *schema.Report) { r.Shards = &schema.Shards{Count: 2, Held: []int{1}} }},
		{"may be left out", generous, func(r *schema.Report) {
			r.Warnings = []schema.Warning{{Code: "not-listed", Message: "some benchmarks may be left out"}}
		}},
		{"disk full", generous, func(r *schema.Report) { r.Errors = []string{"disk full"} }},
		{"status skipped", generous, func(r *schema.Report) { r.Results[1].Status = schema.StatusSkipped }},
		{"status failed", generous, func(r *schema.Report) { r.Results[0].Status = schema.StatusFailed }},
		{"no timed samples", generous, func(r *schema.Report) { r.Results[0].Processes = nil }},
		{"at least 1 warm-up", generous, func(r *schema.Report) { r.Results[0].Processes[1].Warmup = nil }},
		{"at least 30 samples and it has 29", generous, func(r *schema.Report) {
			r.Results[0].Processes = []schema.Process{{Samples: schema.Samples{ElapsedNs: make([]float64, 29)}}}
		}},
		{"30 samples in every process", `{"*": {a: {rss_growth: 1GB}}}`, func(r *schema.Report) {
			r.Results[0].Processes[1].Samples = schema.Samples{ElapsedNs: []float64{1}, Readings: map[schema.Metric][]float64{schema.RSSBytes: {1}}}
		}},
	} {
		report := reportOf(measured("a", "go", 1, 1), measured("b", "go", 1, 1))
		if c.change != nil {
			c.change(report)
			analysis.Analyze(report)
		}
		gate := mustRead(t, c.platforms).Apply(report)
		if gate.Passed || len(gate.Errors) != 1 || !strings.Contains(gate.Errors[0], c.want) {
			t.Errorf("want one error with %q; passed %v with %q", c.want, gate.Passed, gate.Errors)
		}
	}
}

func TestProposedThresholdsHaveTheirHeadroom(t *testing.T) {
	report := reportOf(measured("a", "go@old", 1, 1), measured("a", "go", 1, 1))
	var text bytes.Buffer
	if err := Propose(&text, report, Headroom{TimePct: 100, BytesPct: 25}); err != nil {
		t.Fatal(err)
	}
	file, err := readText(t, text.String())
	if err != nil {
		t.Fatal(err)
	}
	file.Strict = true
	gate := file.Apply(report)
	got := map[schema.Limit]float64{}
	for _, decision := range gate.Decisions {
		got[decision.Limit] = decision.Ceiling
	}
	// 30,000 bytes and a quarter more are 36.62 KiB.
	want := map[schema.Limit]float64{"p50": 30, "p95": 58, "rss": 37580.8, "rss_growth": 8 << 20, "write_bytes": 125, "slowdown": 5}
	if diff := cmp.Diff(want, got); diff != "" || !gate.Passed {
		t.Errorf("passed %v; %s", gate.Passed, diff)
	}
	report.Partial = true
	if err := Propose(&text, report, Headroom{}); err == nil {
		t.Error("a partial report gave thresholds")
	}
}

func TestJUnitCountsAndEscapes(t *testing.T) {
	const name = "<a & \"b\">\x1b"
	gate := &schema.Gate{Errors: []string{"broken"}}
	for _, outcome := range []schema.Outcome{schema.OutcomePass, schema.OutcomeFail, schema.OutcomeInconclusive} {
		gate.Decisions = append(gate.Decisions, schema.Decision{Benchmark: name, Unit: schema.UnitPercent, Outcome: outcome})
	}
	for strict, want := range map[bool]string{false: `tests="4" failures="1" errors="1" skipped="1"`, true: `tests="4" failures="2" errors="1" skipped="0"`} {
		gate.Strict = strict
		var text bytes.Buffer
		if err := WriteJUnit(&text, gate, func(d schema.Decision) string { return d.Title() }); err != nil {
			t.Fatal(err)
		}
		var parsed struct {
			Cases []junitCase `xml:"testsuite>testcase"`
		}
		if err := xml.Unmarshal(text.Bytes(), &parsed); err != nil || !strings.Contains(text.String(), want) || parsed.Cases[1].Class != "<a & \"b\">\ufffd" || parsed.Cases[1].Failure == nil {
			t.Errorf("%v in\n%s", err, &text)
		}
	}
}
