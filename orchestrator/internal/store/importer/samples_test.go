package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/schema"
)

func exported(t *testing.T, results []schema.Result, options render.Options) string {
	t.Helper()
	report := &schema.Report{Results: results, Runtimes: []schema.Runtime{{Name: results[0].Runtime}}, Settings: schema.Settings{Outliers: outliers}}
	analysis.Analyze(report)
	var text strings.Builder
	if err := render.Write(&text, report, options); err != nil {
		t.Fatal(err)
	}
	return write(t, "export", text.String())
}

func TestSamplesComeBackExactly(t *testing.T) {
	results := func() (all []schema.Result) {
		for _, text := range []string{"plain", "=1+1", "-x", "'quoted'", "'=both", "\ttab", "a \"b\", c;\nd", "größe 測"} {
			all = append(all, schema.Result{
				Benchmark: text, Group: text, Runtime: "@go", Status: schema.StatusOK, Design: schema.DesignImported, Check: schema.CheckNone,
				Params: schema.Params{formats.Param(text, text), formats.Param("n", "5"), formats.Param("empty", "")},
				Processes: []schema.Process{
					{
						Warmup: &schema.Warmup{Samples: schema.Samples{ElapsedNs: []float64{900}, Ops: []float64{1}}},
						Samples: schema.Samples{
							ElapsedNs: []float64{1000001, 29}, Ops: []float64{49, 7}, Round: []int{0, 1}, Dropped: []int{1},
							Readings: map[schema.Metric][]float64{schema.AllocBytes: {0, 64}, schema.RSSBytes: {1e9, 2e9}},
						},
					},
					{Set: 1, Samples: schema.Samples{ElapsedNs: []float64{0.7, 1e-3 / 3}, Weight: []float64{1e6, 2}}},
				},
			})
		}
		return all
	}
	for _, options := range []render.Options{{Format: render.Samples}, {Format: render.Samples, DecimalComma: true}} {
		if diff := cmp.Diff(results(), mustImport(t, nil, exported(t, results(), options)).Results); diff != "" {
			t.Errorf("%+v:\n%s", options, diff)
		}
	}
}

func TestGoBenchComesBackAsProcessMeans(t *testing.T) {
	results := []schema.Result{{
		Benchmark: "Sieve", Params: schema.Params{formats.Param("n", "5")}, Runtime: "java", Status: schema.StatusOK,
		Processes: []schema.Process{{Samples: schema.Samples{ElapsedNs: []float64{1, 3}}}, {Samples: schema.Samples{ElapsedNs: []float64{5}}}},
	}}
	if got, want := outline(mustImport(t, nil, exported(t, results, render.Options{Format: render.GoBench}))), "Sieve n=5@java [2] [5]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSimilarNamesAreNoted(t *testing.T) {
	results := mustImport(t, nil, write(t, "samples.csv", header+"café,go,1,1\nCafe\u0301,go,1,2\ntea,Go,1,3\ntea,java,1,4\n")).Results
	for i, want := range []int{0, 1, 1, 0} {
		if len(results[i].Notes) != want {
			t.Errorf("%s on %s has the notes %v, want %d", results[i].Benchmark, results[i].Runtime, results[i].Notes, want)
		}
	}
}

// BenchmarkImport shows that ns/sample does not grow with the size of a file.
func BenchmarkImport(b *testing.B) {
	for _, format := range []struct{ name, head, sample, tail string }{
		{"samples", header, "sieve,go,%[1]d,%[2]d.5\n", ""},
		{"gotest", "", "BenchmarkSieve/n=%[1]d-8 \t1000\t%[2]d.5 ns/op\n", ""},
		{"jmh", `[{"benchmark":"a","primaryMetric":{"scoreUnit":"ns/op","rawData":[[`, "%[2]d.5,", "1]]}}]"},
	} {
		for _, samples := range []int{1e5, 1e6} {
			b.Run(fmt.Sprintf("format=%s/samples=%d", format.name, samples), func(b *testing.B) {
				text := []byte(format.head)
				for i := range samples {
					text = fmt.Appendf(text, format.sample, i*100/samples, 40000+i*7919%1000)
				}
				path := write(b, "input", string(text)+format.tail)
				b.ReportAllocs()
				for b.Loop() {
					analysis.Analyze(mustImport(b, nil, path))
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*samples), "ns/sample")
			})
		}
	}
}
