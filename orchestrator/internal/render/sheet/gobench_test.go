package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/perf/benchfmt"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

func TestBenchstatReadsOneRunForEachProcess(t *testing.T) {
	hash := rendertest.Measured("sha-256", "dotnet-8", 100, 0.01)
	sieve := rendertest.Measured("sieve it", "go", 200, 0.01)
	sieve.Params = rendertest.IntParam("n", 5000)
	sieve.Processes = []schema.Process{{Samples: schema.Samples{
		ElapsedNs: []float64{30, 50}, Ops: []float64{2, 4}, Readings: map[schema.Metric][]float64{schema.AllocBytes: {16, 16}},
	}}}
	alike := rendertest.Measured("Sha_256", "go", 8, 0.01)
	failed := schema.Result{Benchmark: "sha-256", Runtime: "go", Status: schema.StatusFailed}

	reader := benchfmt.NewReader(strings.NewReader(rendered(t, rendertest.ReportOf("go", hash, failed, sieve, alike), render.Options{Format: render.GoBench})), "out")
	var got []string
	for reader.Scan() {
		result, ok := reader.Result().(*benchfmt.Result)
		if !ok {
			t.Fatal(reader.Result())
		}
		base, parts := result.Name.Parts()
		bytes, _ := result.Value("B/op")
		got = append(got, fmt.Sprintf("%s %s %s %s %d %g %g", result.GetConfig("goos"), result.GetConfig("runtime"), base, parts, result.Iters, result.Values[0].OrigValue, bytes))
	}
	want := []string{
		"linux dotnet-8 Sha_256 [] 2000 75 0",
		"linux dotnet-8 Sha_256 [] 2000 125 0",
		"linux go Sieve_it [/n=5000] 2 15 8",
		"linux go Sieve_it [/n=5000] 4 12.5 4",
		"linux go Sha_256#01 [] 2000 6 0",
		"linux go Sha_256#01 [] 2000 10 0",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
