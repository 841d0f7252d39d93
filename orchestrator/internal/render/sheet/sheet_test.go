package sheet_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

// promisedColumns is what scripts were told they can rely on.
const promisedColumns = "benchmark,params,group,runtime,status,result,processes,samples,time_ns,time_low_ns,time_high_ns," +
	"mean_ns,median_ns,stddev_ns,min_ns,max_ns,p50_ns,p95_ns,mean_ms,median_ms,stddev_ms,min_ms,max_ms,cv_pct,ci95_low_ns," +
	"ci95_high_ns,ops_per_sec,outliers_removed,outlier_method,baseline,ratio,ratio_low,ratio_high,verdict,cpu_pct," +
	"peak_rss_bytes,alloc_bytes,gc_count,gc_pause_ns,read_bytes,write_bytes,cycles,instructions,ipc,cpi,runtime_version,warnings"

func records(t *testing.T, text string) []map[string]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var named []map[string]string
	for _, row := range rows[1:] {
		record := map[string]string{}
		for i, name := range rows[0] {
			record[name] = row[i]
		}
		named = append(named, record)
	}
	return named
}

func wantCells(t *testing.T, got, want map[string]string) {
	t.Helper()
	for name, value := range want {
		if cell, ok := got[name]; !ok || cell != value {
			t.Errorf("%s is %q, want %q", name, cell, value)
		}
	}
}

func TestEachColumnHoldsItsOwnFigure(t *testing.T) {
	report := rendertest.SoundReport()
	interval := func(low, high float64) *schema.Interval { return &schema.Interval{Low: low, High: high} }
	report.Results[0].Summary = &schema.Summary{
		Processes: 1, Samples: 2, TimeNs: 3.123456789, TimeInterval: interval(4, 5), MeanNs: 6e6, MedianNs: 7e6, StdDevNs: new(8e6),
		MinNs: 9e6, MaxNs: 10e6, P50Ns: 11, P95Ns: 12, CVPct: new(13.0), MeanInterval: interval(14, 15), OpsPerSec: new(16.0),
		OutliersRemoved: 17, OutlierMethod: schema.OutliersMAD,
		Resources: schema.Resources{
			CPUPct: new(21.0), PeakRSSBytes: new(22.0), AllocBytes: new(23.0), GCCount: new(24.0), GCPauseNs: new(25.0), ReadBytes: new(26.0),
			WriteBytes: new(27.0), Cycles: new(28.0), Instructions: new(29.0), IPC: new(30.0), CPI: new(31.0),
		},
	}
	report.Results[0].Comparison = &schema.Comparison{Baseline: "java", Ratio: 18, Interval: interval(19, 20), Verdict: schema.VerdictSlower}
	report.Results[0].Warnings = []schema.Warning{{Code: "drift", Message: "it rose", Advice: "wait"}}
	lines := strings.Split(rendered(t, report, render.Options{Format: render.CSV}), "\r\n")
	want := "sieve,n=5000,,go,ok,669,1,2,3.123456789,4,5,6000000,7000000,8000000,9000000,10000000,11,12,6,7,8,9,10,13,14,15,16,17,mad," +
		"java,18,19,20,slower,21,22,23,24,25,26,27,28,29,30,31,1.20,drift: It rose. Wait.,"
	if !strings.HasPrefix(lines[0], promisedColumns+",") || !strings.HasPrefix(lines[1], want) {
		t.Errorf("got\n%s\n%s\nwant them to start\n%s\n%s", lines[0], lines[1], promisedColumns, want)
	}
}

func TestWhatIsUnknownIsEmpty(t *testing.T) {
	rows := records(t, rendered(t, rendertest.TroubledReport(), render.Options{Format: render.CSV}))
	wantCells(t, rows[0], map[string]string{"time_ns": "950", "alloc_bytes": "", "cycles": "", "ratio": "1", "ratio_low": "", "check": "off"})
	wantCells(t, rows[1], map[string]string{"design": "imported", "interval_basis": "samples"})
	wantCells(t, rows[2], map[string]string{"status": "wrong-result", "result": "668", "time_ns": "", "mean_ms": "", "ratio": "", "reason": "expected 669"})
}

func TestLoadRows(t *testing.T) {
	rows := records(t, rendered(t, rendertest.LoadReport(), render.Options{Format: render.CSV}))
	wantCells(t, rows[0], map[string]string{
		"benchmark": "browse", "duration_ns": "6000000000", "samples": "3", "cpu_pct": "33.3", "rss_bytes": "70000000", "net_cpu_pct": "34.5", "time_ns": "",
	})
	wantCells(t, rows[1], map[string]string{"status": "failed", "cpu_pct": ""})
	series := records(t, rendered(t, rendertest.LoadReport(), render.Options{Format: render.Samples}))
	wantCells(t, series[1], map[string]string{"script": "browse", "at_ns": "4000000000", "cpu_ns": "2000000000", "busy_ns": ""})
}

func TestSamples(t *testing.T) {
	result := rendertest.Measured("b", "go", 1, 0)
	result.Params = schema.Params{{Name: "s", Value: schema.Value{Text: "a b"}}}
	result.Processes = []schema.Process{
		{
			Warmup:  &schema.Warmup{Samples: schema.Samples{ElapsedNs: []float64{90}, Ops: []float64{1}}},
			Samples: schema.Samples{ElapsedNs: []float64{10, 50}, Ops: []float64{4, 4}, Round: []int{0, 1}, Dropped: []int{1}},
		},
		{Samples: schema.Samples{ElapsedNs: []float64{3}, Weight: []float64{7}, Readings: map[schema.Metric][]float64{schema.GCCount: {2}}}},
	}
	failed := rendertest.Measured("b", "java", 1, 0)
	failed.Status = schema.StatusWrongResult
	var got []string
	for line := range strings.Lines(rendered(t, rendertest.ReportOf("go", result, failed), render.Options{Format: render.Samples})) {
		got = append(got, strings.TrimRight(line, ",\r\n"))
	}
	want := []string{
		`b,"s=""a b""",,go,1,warmup,,90,1,90`,
		`b,"s=""a b""",,go,1,measured,0,2.5,4,10`,
		`b,"s=""a b""",,go,1,measured,1,12.5,4,50,,true`,
		`b,"s=""a b""",,go,2,measured,,3,,3,7,,2`,
	}
	if diff := cmp.Diff(want, got[1:]); diff != "" {
		t.Error(diff)
	}
}

func TestGoldenSheets(t *testing.T) {
	rendertest.Golden(t, "matrix.tsv", rendered(t, rendertest.SoundReport(), render.Options{Format: render.TSV, View: document.Matrix}))
	rendertest.Golden(t, "window.tsv", rendered(t, windowReport(), render.Options{Format: render.TSV}))
}

func rendered(t *testing.T, report *schema.Report, options render.Options) string {
	t.Helper()
	var out strings.Builder
	if err := render.Write(&out, report, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestLabelColumnsComeLast(t *testing.T) {
	for _, report := range []*schema.Report{rendertest.SoundReport(), rendertest.LoadReport()} {
		header, _, _ := strings.Cut(rendered(t, report, render.Options{Format: render.CSV}), "\r\n")
		if !strings.HasSuffix(header, ",variant,revision,threads,throughput_per_sec,adjusted_p,layouts,allocs,concurrency,rate,errors,cpu_ns,capacity_per_sec") {
			t.Errorf("the header is %s", header)
		}
	}
}

func TestLabelColumns(t *testing.T) {
	report := rendertest.LabelledReport(schema.AcrossVariant)
	report.Runtimes[1].Labels.Threads, report.Results[1].Comparison.HolmP = 4, new(0.03)
	report.Results[2].Status = schema.StatusWrongResult
	rows := records(t, rendered(t, report, render.Options{Format: render.CSV}))
	wantCells(t, rows[0], map[string]string{"variant": "jackson", "revision": "", "threads": "", "throughput_per_sec": "1000000", "adjusted_p": ""})
	// Four threads each make a call in 2 µs.
	wantCells(t, rows[1], map[string]string{"runtime": "jdk17/gson", "variant": "gson", "threads": "4", "throughput_per_sec": "500000", "adjusted_p": "0.03"})
	wantCells(t, rows[2], map[string]string{"variant": "jackson", "throughput_per_sec": ""})

	rows = records(t, rendered(t, rendertest.ChangeReport(), render.Options{Format: render.CSV}))
	wantCells(t, rows[0], map[string]string{"runtime": "go@main", "revision": "main", "variant": ""})
	wantCells(t, rows[1], map[string]string{"runtime": "go", "revision": ""})
}

func windowReport() *schema.Report {
	report := rendertest.LatencyReport()
	report.Settings.Preset, report.Results[0].Summary.GCPerSample = "window", new(0.3)
	return report
}
