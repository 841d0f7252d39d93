package terminal_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/terminal"
	"github.com/orchestrate/orchestrate/schema"
)

type Options = render.Options

func markdown(t *testing.T, report *schema.Report, options Options) string {
	t.Helper()
	options.Format = render.Markdown
	return drawn(t, report, options)
}

var goldens = []struct {
	file    string
	report  *schema.Report
	options Options
}{
	{"list-120.txt", rendertest.SoundReport(), Options{}},
	{"list-80.txt", rendertest.SoundReport(), Options{Width: 80}},
	{"list.md", rendertest.SoundReport(), Options{}},
	{"troubled.txt", rendertest.TroubledReport(), Options{Width: 80}},
	{"troubled.md", rendertest.TroubledReport(), Options{}},
	{"change.txt", rendertest.ChangeReport(), Options{}},
	{"change.md", rendertest.ChangeReport(), Options{}},
	{"latency.txt", rendertest.LatencyReport(), Options{Width: 80}},
	{"details.txt", rendertest.LatencyReport(), Options{Details: true}},
	{"load.txt", rendertest.LoadReport(), Options{Width: 80}},
	{"matrix-3-80.txt", rendertest.StudyReport(10, 3), Options{Width: 80}},
	{"matrix-6-80.txt", rendertest.StudyReport(10, 6), Options{Width: 80}},
	{"matrix-6-120.txt", rendertest.StudyReport(10, 6), Options{Width: 120}},
	{"threads.txt", rendertest.ThreadsReport(1, 2, 4), Options{}},
	{"threads-from-2.md", rendertest.ThreadsReport(2, 4), Options{}},
	{"startup.txt", rendertest.Analysed(schema.MeasureStartup, rendertest.Steady("b", "go", 30), rendertest.Steady("b", "java", 900)), Options{}},
	{"memory.md", rendertest.Analysed(schema.MeasureRSS, rendertest.Steady("b", "java", 900), rendertest.Steady("b", "go", 300)), Options{}},
	{"across-variant.txt", rendertest.LabelledReport(schema.AcrossVariant), Options{}},
	{"across-runtime.txt", rendertest.LabelledReport(schema.AcrossRuntime), Options{}},
	{"across-variant-matrix.md", rendertest.LabelledReport(schema.AcrossVariant), Options{View: document.Matrix}},
	{"across-runtime-matrix.md", rendertest.LabelledReport(schema.AcrossRuntime), Options{View: document.Matrix}},
}

func TestGolden(t *testing.T) {
	for _, golden := range goldens {
		t.Run(golden.file, func(t *testing.T) {
			if filepath.Ext(golden.file) == ".md" {
				rendertest.Golden(t, golden.file, markdown(t, golden.report, golden.options))
			} else {
				rendertest.Golden(t, golden.file, drawn(t, golden.report, golden.options))
			}
		})
	}
}

func TestTablesFitTheWidth(t *testing.T) {
	for _, golden := range goldens {
		if filepath.Ext(golden.file) != ".txt" {
			continue
		}
		for _, width := range []int{50, 80, 120} {
			for line := range strings.SplitSeq(drawn(t, golden.report, Options{Width: width, Details: true}), "\n") {
				if utf8.RuneCountInString(line) > width {
					t.Errorf("%s at %d columns has the line %q", golden.file, width, line)
				}
			}
		}
	}
}

func TestEachPartOfASplitRankingNamesItsRows(t *testing.T) {
	const long = "java@25 -XX:+UseCompactObjectHeaders"
	report := rendertest.Analysed("", rendertest.Steady("b", "java@17", 100), rendertest.Steady("b", "java@25", 100), rendertest.Steady("b", long, 100))
	text := drawn(t, report, Options{Width: 100})
	if !regexp.MustCompile(`(?m)^rank +runtime +same or unclear with\n─+\n +1 +java`).MatchString(text) {
		t.Errorf("the ranking's second part lacks the names:\n%s", text)
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	for _, report := range []*schema.Report{rendertest.SoundReport(), rendertest.TroubledReport(), rendertest.StudyReport(10, 3)} {
		coloured := drawn(t, report, Options{Color: true})
		stripped := regexp.MustCompile(`\x1b\[\d+m`).ReplaceAllString(coloured, "")
		if stripped == coloured {
			t.Error("there is no colour")
		}
		stripped = regexp.MustCompile(`(?m) +$`).ReplaceAllString(stripped, "")
		if diff := cmp.Diff(drawn(t, report, Options{}), stripped); diff != "" {
			t.Error(diff)
		}
	}
}

func TestMarkdownKeepsNamesAsText(t *testing.T) {
	got := strings.TrimSpace(terminal.Markdown([]document.Block{document.Aside("a|b *c* <img> [x](y) `z` @team #1\n")}))
	want := `a\|b \*c\* \<img\> [x\](y) \` + "`z\\` @&#8288;team #&#8288;1\\\\n"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	report := rendertest.StudyReport(1000, 4)
	for i := range report.Results {
		result := &report.Results[i]
		if result.Comparison.Verdict == schema.VerdictSlower {
			result.Comparison.Verdict = schema.VerdictFaster
		}
		result.Warnings = []schema.Warning{{Code: fmt.Sprint(i % 60), Message: strings.Repeat("long ", i%500)}}
	}
	report.Results[len(report.Results)-1].Status = schema.StatusFailed
	out := markdown(t, report, Options{Details: true})
	if len(out) > 65536 {
		t.Errorf("it has %d bytes", len(out))
	}
	for _, want := range []string{"| interface-call-999 |", "| geometric mean of all |", "left out"} {
		if !strings.Contains(out, want) {
			t.Errorf("%q is missing", want)
		}
	}
}

func drawn(t *testing.T, report *schema.Report, options Options) string {
	t.Helper()
	var out strings.Builder
	if err := render.Write(&out, report, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
