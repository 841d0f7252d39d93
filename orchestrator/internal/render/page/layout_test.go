package page

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store/importer"
	"github.com/orchestrate/orchestrate/schema"
)

//go:embed testdata/layout.js
var layoutScript string

// screens are a phone, the same on its side, and a laptop.
var screens = [][2]int64{{360, 640}, {844, 390}, {1280, 720}}

func everyReportIsReadable(b browser) {
	for name, report := range map[string]*schema.Report{
		"sound": rendertest.SoundReport(), "troubled": rendertest.TroubledReport(), "change": rendertest.ChangeReport(),
		"latency": rendertest.LatencyReport(), "load": rendertest.LoadReport(), "study": rendertest.StudyReport(10, 6),
		"labelled": rendertest.LabelledReport(schema.AcrossVariant), "long names": rendertest.ReportNamed(strings.Repeat("Wide", 30)),
		"threads": rendertest.ThreadsReport(1, 2, 4), "no allocation": unequalAllocation(),
		"profiles": profiledReport(), "memory": sweepBy(schema.MeasureRSS), "start-up": sweepBy(schema.MeasureStartup),
	} {
		b.Run(name, func(t *testing.T) { browser{t, b.ctx}.wantReadable(report) })
	}
	b.Run("trend", func(t *testing.T) {
		var reports []*schema.Report
		for day := range 24 {
			base := rendertest.Measured("parse", "go", float64(100*(1+day/12)), 0.01)
			reports = append(reports, rendertest.ReportOf("go", base, rendertest.Against(base, "java", 2, 0.01, schema.VerdictSlower)))
			reports[day].Machines[0].Cores = 2 + day/20
		}
		browser{t, b.ctx}.wantReadable(reports[23], reports[:23]...)

		var out strings.Builder
		if err := WriteHistory(&out, rendertest.HistoryOf(reports...)); err != nil {
			t.Fatal(err)
		}
		browser{t, b.ctx}.show(screens[0][0], out.String())
		browser{t, b.ctx}.wantNoFaults(new(schema.Report))
	})
}

func everyCorpusFileIsReadable(b browser) {
	const folder = "../../../../adapters/formats/testdata"
	paths, _ := filepath.Glob(filepath.Join(folder, "*", "*"))
	if len(paths) == 0 {
		b.Fatal("no files in", folder)
	}
	// The importer's tests show that these two are refused.
	withoutTimes := []string{"no-raw-samples.json", "track-memory.json"}
	inputs := map[string][]string{"two files": {filepath.Join(folder, "gotest", "old.txt"), filepath.Join(folder, "gotest", "new.txt")}}
	for _, path := range paths {
		if !slices.Contains(withoutTimes, filepath.Base(path)) {
			inputs[filepath.Base(path)] = []string{path}
		}
	}
	for name, files := range inputs {
		b.Run(name, func(t *testing.T) {
			report, err := importer.Import(files, importer.Options{})
			if err != nil {
				t.Fatal(err)
			}
			analysis.Analyze(report)
			browser{t, b.ctx}.wantReadable(report)
		})
	}
}

// theLayoutCheckSeesFaults breaks a sound page in each way that the check looks for.
func theLayoutCheckSeesFaults(b browser) {
	report := rendertest.SoundReport()
	for style, want := range map[string]string{
		"td small { display: none }":          "is hidden",
		"td.n small { margin-top: -1.3em }":   "overlaps",
		"td.name a { margin-left: 400px }":    "is cut off",
		"a.mark { width: 7px; min-width: 0 }": "too small to tap",
	} {
		b.open(360, report)
		b.want(fmt.Sprintf(`document.head.appendChild(document.createElement("style")).textContent = %q`, style), style)
		if got := b.faults(report); !strings.Contains(got, want) {
			b.Errorf("under %s the faults are %q, want one that %s", style, got, want)
		}
	}
}

func (b browser) wantReadable(report *schema.Report, earlier ...*schema.Report) {
	b.Helper()
	b.open(screens[0][0], report, earlier...)
	b.wantNoFaults(report)
}

func (b browser) wantNoFaults(report *schema.Report) {
	b.Helper()
	for _, screen := range screens {
		b.resize(screen)
		if faults := b.faults(report); faults != "" {
			b.Errorf("at %d px:\n%s", screen[0], faults)
		}
	}
}

func (b browser) faults(report *schema.Report) string {
	b.Helper()
	type row struct{ Name, Figure string }
	rows := []row{}
	x := document.NewIndex(report)
	for _, benchmark := range x.Benchmarks {
		for _, result := range benchmark.Results {
			rows = append(rows, row{benchmark.Title, x.FigureCell(benchmark, result).Text}, row{benchmark.Title, x.HarnessFigure(result)})
		}
	}
	argument, err := json.Marshal(rows)
	if err != nil {
		b.Fatal(err)
	}
	call := "(" + strings.TrimSuffix(strings.TrimSpace(layoutScript), ";") + ")(" + string(argument) + ")"
	faults, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](call, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(err)
	}
	return faults
}
