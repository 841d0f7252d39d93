package render

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

var (
	textFormats = []Format{Table, CSV, TSV, Markdown, HTML, Samples, GoBench}
	allFormats  = append([]Format{XLSX}, textFormats...)
)

func TestNoNameSteersATerminal(t *testing.T) {
	report := reportNamed("a\x1b[2J\x00\x07\u009b\u202e\xffz")
	for _, format := range textFormats {
		for _, view := range []View{List, Matrix, Window} {
			out := rendered(t, report, Options{Format: format, View: view, Details: true})
			if strings.ContainsAny(out, "\x1b\x00\x07\u009b\u202e") || !strings.Contains(out, "x1b") {
				t.Errorf("%s as %s does not spell out the escape:\n%q", format, view, out)
			}
		}
	}
}

func TestMarkdownKeepsNamesAsText(t *testing.T) {
	got := escapeMarkdown("a|b *c* <img> [x](y) `z` @team #1\n")
	want := `a\|b \*c\* \<img\> [x\](y) \` + "`z\\` @&#8288;team #&#8288;1\\\\n"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	report := studyReport(1000, 4)
	for i := range report.Results {
		result := &report.Results[i]
		if result.Comparison.Verdict == schema.VerdictSlower {
			result.Comparison.Verdict = schema.VerdictFaster
		}
		result.Warnings = []schema.Warning{{Code: fmt.Sprint(i % 60), Message: strings.Repeat("long ", i%500)}}
	}
	report.Results[len(report.Results)-1].Status = schema.StatusFailed
	out := rendered(t, report, Options{Format: Markdown, Details: true})
	if len(out) > 65536 {
		t.Errorf("it has %d bytes", len(out))
	}
	for _, want := range []string{"| interface-call-999 |", "| geometric mean of all |", "left out"} {
		if !strings.Contains(out, want) {
			t.Errorf("%q is missing", want)
		}
	}
}

func TestReportsWithLittleInThem(t *testing.T) {
	bare := reportOf("", schema.Result{Benchmark: "b", Runtime: "go", Status: schema.StatusOK})
	zero := reportOf("go", measuredResult("b", "go", 0, 0))
	for _, report := range []*schema.Report{{}, bare, zero, troubledReport(), loadReport()} {
		for _, format := range allFormats {
			out := rendered(t, report, Options{Format: format, Details: true, Earlier: []*schema.Report{report}})
			if format != XLSX && (strings.Contains(out, "NaN") || strings.Contains(out, "+Inf") || strings.Contains(out, "ZgotmplZ")) {
				t.Errorf("%s shows a value that is none:\n%s", format, out)
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAWriteErrorIsReported(t *testing.T) {
	for _, format := range allFormats {
		if err := Write(fullDisk{}, soundReport(), Options{Format: format}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s gave %v", format, err)
		}
	}
}

// BenchmarkWrite renders four runtimes with 300 samples each, at two sizes to
// show that the cost is linear.
func BenchmarkWrite(b *testing.B) {
	for _, benchmarks := range []int{100, 1000} {
		report := resample(studyReport(benchmarks, 4), 5, 60, 0)
		for _, format := range allFormats {
			b.Run(fmt.Sprintf("%s/benchmarks=%d", format, benchmarks), func(b *testing.B) {
				for b.Loop() {
					if err := Write(io.Discard, report, Options{Format: format}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
