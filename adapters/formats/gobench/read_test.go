package gobench

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

func read(t *testing.T, text string) *formats.File {
	t.Helper()
	file, err := ReadText(strings.NewReader(text))
	if err == nil {
		err = file.Settle()
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestRows(t *testing.T) {
	const a = "BenchmarkA-4 \t10\t5 ns/op\n"
	for text, want := range map[string]string{
		a + "workingBenchmarkB-4   \t##   20\t7 ns/op\n":                          "A; B",
		a + "*BenchmarkB/n=1-4\t*\n*\n     20\t7 ns/op\n":                         "A; B n=1",
		a + "    a_test.go:3: BenchmarkB\t1\t7 ns/op\nok  \tx/BenchmarkC\t1.2s\n": "A",

		a + "signal: killed\nFAIL\tp\t9s\n" + a:                                     "A; go test failed in p, so benchmarks may be missing: signal: killed",
		a + "BenchmarkB-4 \tsignal: killed\nFAIL\tp\t9s\n":                          "A; B (signal: killed)",
		a + "runtime: out of memory\nfatal error: out of memory\nFAIL\tp\t9s\n" + a: "A; go test failed in p, so benchmarks may be missing: fatal error: out of memory",

		"BenchmarkA/size-64 1 5 ns/op\nBenchmarkB/fast/KeyLen-64 1 5 ns/op\n":     "A/size-64; B/fast/KeyLen-64",
		"BenchmarkA/size-64-8 1 5 ns/op\nBenchmarkB/fast/KeyLen-64-8 1 5 ns/op\n": "A/size-64; B/fast/KeyLen-64",
		"BenchmarkA/size-64 1 5 ns/op\nBenchmarkSize-64 1 5 ns/op\n":              "A/size; Size",
		"BenchmarkA/golden-64 1 5 ns/op\n":                                        "A/golden",

		"BenchmarkA 1000000000 0.02 ns/op\nBenchmarkB 1000000000 0.25 ns/op\n": "A implausible-time; B",
	} {
		file := read(t, text)
		var rows []string
		for _, result := range file.Results {
			row := result.Title()
			if result.Reason != "" {
				row += " (" + result.Reason + ")"
			}
			for _, note := range result.Notes {
				row += " " + note.Code
			}
			rows = append(rows, row)
		}
		if got := strings.Join(append(rows, file.Errors...), "; "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestMetrics(t *testing.T) {
	// 500 MB/s for 2 µs are 1000 bytes.
	file := read(t, "BenchmarkA \t10\t2000 ns/op\t500.00 MB/s\t-3.5 score\t1 once\tNaN odd\t8 B/op\t1 allocs/op\n"+
		"BenchmarkA \t20\t1000 ns/op\t1000.00 MB/s\t4 score\t2 odd\t8 B/op\t1 allocs/op\n")
	want := map[schema.Metric][]float64{"processed_bytes": {10_000, 20_000}, "custom:score": {-3.5, 4}, "alloc_bytes": {80, 160}, "allocs": {10, 20}}
	if got := file.Results[0].Processes[0].Samples.Readings; !maps.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}
