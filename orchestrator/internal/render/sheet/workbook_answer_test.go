package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

// opening gives the sheet that a workbook opens on as lines of text, and then its chart's bars.
func opening(t *testing.T, report *schema.Report) string {
	t.Helper()
	var out bytes.Buffer
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(WriteXLSX(&out, document.NewIndex(report)))
	parts, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	must(err)
	book, err := excelize.OpenReader(&out)
	must(err)
	sheet := book.GetSheetName(book.GetActiveSheetIndex())
	rows, err := book.GetRows(sheet)
	must(err)
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, " | ")
	}

	drawing, err := fs.ReadFile(parts, "xl/drawings/drawing1.xml")
	must(err)
	var anchor struct {
		From int `xml:"twoCellAnchor>from>row"`
		To   int `xml:"twoCellAnchor>to>row"`
	}
	must(xml.Unmarshal(drawing, &anchor))
	if covered := strings.Join(lines[anchor.From:anchor.To+1], ""); covered != "" {
		t.Errorf("the chart covers %q", covered)
	}
	chart, err := fs.ReadFile(parts, "xl/charts/chart1.xml")
	must(err)
	var first, last int
	_, err = fmt.Sscanf(string(regexp.MustCompile(`\$B\$\d+:\$B\$\d+`).Find(chart)), "$B$%d:$B$%d", &first, &last)
	must(err)
	return strings.Join(lines, "\n") + "\nbars: " + strings.Join(lines[first-1:last], "; ") + "."
}

func TestTheWorkbookOpensOnTheAnswer(t *testing.T) {
	ranked := rendertest.SoundReport()
	ranked.Title = "Which runtime?"
	imported := rendertest.Measured("find", "dotnet", 4590, 0.01)
	imported.Reported = []schema.Reported{{Harness: "BenchmarkDotNet", Value: 3.02, Unit: "µs", Why: "It subtracts its loop."}}
	for name, c := range map[string]struct {
		report *schema.Report
		// want are in the order of the sheet.
		want []string
	}{
		"ranking": {ranked, []string{
			"Which runtime?", document.AnswerOf(document.NewIndex(ranked)).Headline, "runtime | version", "Ranking by time", "1. java",
			"benchmark | go | java | dotnet", "4.1× as fast", "unclear: 7% slower", "bars: 1. java | 1.00×; 2. go | 1.88×; 2. dotnet | 1.95×.",
		}},
		"change":  {rendertest.ChangeReport(), []string{"Gate failed", "old | new", "10.4% slower", "bars: load on go: slower | 1.10×; save on go: same | 1.00×."}},
		"threads": {rendertest.ThreadsReport(1, 2), []string{"efficiency", "bars: sum on go, 1 thread | 1.00×; sum on go, 2 threads | 1.82×;"}},
		"metric": {
			rendertest.Analysed(schema.MeasureRSS, rendertest.Steady("sort", "go", 80), rendertest.Steady("sort", "java", 240)),
			[]string{"Ranking by resident memory", "10.0 MiB", "3.00× as much", "bars: 1. go | 1.00×; 2. java | 3.00×."},
		},
		"trouble":  {rendertest.TroubledReport(), []string{"There is no time for", "Partial report:", "timeout", "no answer within 60s"}},
		"imported": {rendertest.ReportOf("dotnet", imported), []string{"4.59 µs\n±1.0%\nBenchmarkDotNet: 3.02", "It subtracts its loop.", "in µs", "bars: find on dotnet | 4.59."}},
	} {
		whole := opening(t, c.report)
		rest := whole
		for _, want := range c.want {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Errorf("%s: %q is not in its place in\n%s", name, want, whole)
				break
			}
		}
	}
}

func TestTheFirstSheetSaysWhatItLeavesOut(t *testing.T) {
	var results []schema.Result
	for i := range 310 {
		results = append(results, rendertest.Measured(fmt.Sprint("b", i), "go", 100, 0.01))
		results[i].Warnings = []schema.Warning{{Code: "odd", Message: fmt.Sprint("oddity ", i)}}
	}
	sheet := opening(t, rendertest.ReportOf("go", results...))
	for _, want := range []string{"(the first 20 of 310)", "\nLeft out here: 210 rows.", "\nb94 |", "\nb305 |", "Not all 310 notes"} {
		if !strings.Contains(sheet, want) {
			t.Errorf("the sheet lacks %q", want)
		}
	}
}

func TestAWorkbookRefusesTooManyRuntimes(t *testing.T) {
	var results []schema.Result
	for i := range 3000 {
		results = append(results, rendertest.Measured("sort", fmt.Sprint("r", i), 100, 0.01))
	}
	err := WriteXLSX(io.Discard, document.NewIndex(rendertest.ReportOf("r0", results...)))
	if err == nil || !strings.Contains(err.Error(), "at most 500 runtimes, and here are 3000") {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestANameThatLooksLikeACodedLetterStaysText(t *testing.T) {
	const name = "a_x0041_x0042_b"
	report := rendertest.ReportOf("go", rendertest.Measured(name, "go", 100, 0.01))
	report.Title = name
	if sheet := opening(t, report); strings.Count(sheet, name) < 3 || strings.Contains(sheet, "aA") || strings.Contains(sheet, "Bb") {
		t.Errorf("the sheet is\n%s", sheet)
	}
}
