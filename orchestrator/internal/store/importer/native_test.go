package importer

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func TestResultsOfPytestGoogleBenchmarkCriterionAndVitest(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{
		"pytest": `{"machine_info": {"cpu": {"count": 2}}, "commit_info": {}, "benchmarks": [
			{"fullname": "t.py::a[1]", "stats": {"mean": 9, "rounds": 2, "iterations": 4, "data": [0.5, 0.25]}},
			{"fullname": "t.py::saved", "stats": {"mean": 0.125, "rounds": 2, "iterations": 4}}]}`,
		"google": `{"context": {"num_cpus": 2}, "benchmarks": [
			{"name": "A/8", "run_name": "A/8", "run_type": "iteration", "iterations": 10, "real_time": 2, "cpu_time": 1, "time_unit": "us", "rate": NaN, "level": -Infinity},
			{"name": "B_mean", "run_name": "B_mean", "run_type": "iteration", "family_index": 1, "iterations": 1, "real_time": 3, "time_unit": "ms"},
			{"name": "A/8", "run_name": "A/8", "run_type": "iteration", "iterations": 10, "real_time": 4, "time_unit": "us"},
			{"name": "A/8_mean", "run_name": "A/8", "run_type": "aggregate", "aggregate_name": "mean", "iterations": 2, "real_time": 3, "time_unit": "us"},
			{"name": "A_BigO", "run_name": "A", "run_type": "aggregate", "aggregate_name": "BigO", "real_coefficient": 3},
			{"name": "C_mean", "iterations": 5, "real_time": 7, "time_unit": "ns"},
			{"name": "C_stddev", "iterations": 5, "real_time": 1, "time_unit": "ns"},
			{"name": "D", "run_type": "iteration", "error_occurred": true, "error_message": "no luck", "real_time": 0}]}`,
		"vitest": `{"files": [{"filepath": "/a.bench.ts", "groups": [{"fullName": "a.bench.ts > sort", "benchmarks": [
			{"name": "quick", "mean": 0.5, "sampleCount": 10, "samples": []}, {"name": "throws", "samples": []}]}]}]}`,
		"criterion/a/8/new/sample.json":     `{"iters": [1.0, 2.0], "times": [10.0, 24.0]}`,
		"criterion/a/8/new/benchmark.json":  `{"full_id": "a/8"}`,
		"criterion/a/8/base/sample.json":    `{"iters": [1.0], "times": [99.0]}`,
		"criterion/a/8/base/benchmark.json": `{"full_id": "a/8"}`,
		"messages": `{"reason":"benchmark-complete","id":"a","iteration_count":[3],"measured_values":[9.0],"unit":"ns"}
{"reason":"group-complete","group_name":"a"}
{"reason":"benchmark-complete","id":"b","iteration_count":[3],"measured_values":[9.0],"unit":"cycles"}`,
	})
	for name, want := range map[string]string{
		"pytest":                         "t.py::a[1] ok [2e+09 1e+09] [4 4]; t.py::saved ok [1e+09] [8] summary-only",
		"google":                         "A/8 ok [20000 40000] [10 10]; B_mean ok [3e+06] [1]; C ok [7] [1] summary-only; D failed",
		"vitest":                         "a.bench.ts > sort > quick ok [5e+06] [10] summary-only; a.bench.ts > sort > throws failed",
		"criterion":                      "a/8 ok [10 24] [1 2]",
		"criterion/a/8/base/sample.json": "a/8 ok [99] [1]",
		"messages":                       "a ok [9] [3]; b skipped",
	} {
		report, _, err := Load(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		var rows []string
		for _, result := range report.Results {
			row := fmt.Sprint(result.Benchmark, " ", result.Status)
			for _, process := range result.Processes {
				row += fmt.Sprint(" ", process.Samples.ElapsedNs, process.Samples.Ops)
			}
			for _, note := range result.Notes {
				row += " " + note.Code
			}
			rows = append(rows, row)
		}
		if got := strings.Join(rows, "; "); got != want {
			t.Errorf("%s gave\n%s\nwant\n%s", name, got, want)
		}
	}
}
