package cli

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

var exampleRow = regexp.MustCompile(`(?m)^\| \d \| ([\d. ]+) \| ([\d. ]+) \|`)

func exampleProcess(t *testing.T, set int, milliseconds string) schema.Process {
	t.Helper()
	process := schema.Process{Set: set}
	for field := range strings.FieldsSeq(milliseconds) {
		ms, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		process.Samples.ElapsedNs, process.Samples.Ops = append(process.Samples.ElapsedNs, ms*1e6), append(process.Samples.Ops, 500)
	}
	return process
}

// The samples come from the page, and every figure that follows them must be on it.
func TestTheManualsWorkedExample(t *testing.T) {
	page := textOf(t, repository+"/docs/method.md")
	rows := exampleRow.FindAllStringSubmatch(page, -1)
	if len(rows) != 4 {
		t.Fatalf("found %d sets, want 4", len(rows))
	}
	report := &schema.Report{Baseline: "go", Settings: schema.Settings{Outliers: schema.OutliersIQR, MarginPct: 2, Correction: schema.CorrectionBH}}
	for i, runtime := range []string{"go", "java"} {
		result := schema.Result{Benchmark: "example", Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired}
		for set, row := range rows {
			result.Processes = append(result.Processes, exampleProcess(t, set, row[1+i]))
		}
		report.Runtimes, report.Results = append(report.Runtimes, schema.Runtime{Name: runtime}), append(report.Results, result)
	}
	analysis.Analyze(report)
	base, other, c := report.Results[0].Summary, report.Results[1].Summary, report.Results[1].Comparison

	says := func(format string, figures ...any) {
		if text := fmt.Sprintf(format, figures...); !strings.Contains(page, text) {
			t.Errorf("docs/method.md should say %q", text)
		}
	}
	var differences []float64
	for i, row := range rows {
		differences = append(differences, other.ProcessTimesNs[i]/other.TimeNs-base.ProcessTimesNs[i]/base.TimeNs)
		says("%s %.1f | %.1f | %+.4f |", row[0], base.ProcessTimesNs[i]/1e3, other.ProcessTimesNs[i]/1e3, differences[i])
	}
	width := func(s *schema.Summary) float64 { return 100 * (s.TimeInterval.High/s.TimeNs - 1) }
	stdErr := stat.StdDev(differences, nil) / math.Sqrt(float64(len(rows)))
	says("Go takes %.1f µs ± %.0f%% and Java %.1f µs ± %.0f%%", base.TimeNs/1e3, width(base), other.TimeNs/1e3, width(other))
	says("%.1f / %.1f = %.2f", other.TimeNs/1e3, base.TimeNs/1e3, c.Ratio)
	says("%.2f × exp(± %.2f × %.4f) = [%.2f, %.2f]", c.Ratio, math.Log(c.Interval.High/c.Ratio)/stdErr, stdErr, c.Interval.Low, c.Interval.High)
	says("%.1f standard errors from 0, which gives p = %.4f", -math.Log(c.Ratio)/stdErr, *c.P)
	says("the verdict is `%s`: Java is %.2f× as fast", c.Verdict, 1/c.Ratio)
}
