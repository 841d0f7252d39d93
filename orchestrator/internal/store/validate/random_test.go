package validate

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// maker makes reports. Unless it is untidy, they have every optional figure.
type maker struct {
	*rand.Rand
	untidy bool
}

func (m maker) sometimes() bool { return m.untidy && m.IntN(6) == 0 }

func pick[T any](m maker, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m maker) column(rows int, value func() float64) []float64 {
	column := make([]float64, rows)
	for i := range column {
		column[i] = value()
	}
	return column
}

func (m maker) process(set int, level, noise float64) schema.Process {
	rows := 35
	if m.sometimes() {
		rows = 1 + m.IntN(4)
	}
	whole := func() float64 { return float64(1 + m.IntN(1000)) }
	samples := schema.Samples{Ops: m.column(rows, func() float64 { return pick(m, 7.0, 8) }), Readings: map[schema.Metric][]float64{}}
	level *= 1 + noise*m.Float64()
	for _, ops := range samples.Ops {
		stall := pick(m, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1+30*noise, 1+3000*noise)
		samples.ElapsedNs = append(samples.ElapsedNs, math.Round(ops*level*stall*(1+noise*m.Float64())))
	}
	for _, metric := range []schema.Metric{
		schema.GCPauseNs, schema.AllocBytes, schema.Allocs, schema.CPUNs, schema.ReadBytes, schema.WriteBytes, schema.OtherBytes, schema.Cycles, schema.Instructions, schema.RSSBytes,
		schema.ProcessedBytes, schema.Custom("hits/op"),
	} {
		samples.Readings[metric] = m.column(rows, whole)
	}
	samples.Readings[schema.GCCount] = m.column(rows, func() float64 { return pick(m, 0, 0, 0, 0, 1.0) })
	process := schema.Process{
		Set: set, Warmup: &schema.Warmup{Samples: schema.Samples{ElapsedNs: []float64{1}}},
		ColdStartNs: new(whole()), ColdStartRSSBytes: new(whole()), EmptyLoopNs: new(whole()), PeakRSSBytes: new(whole()), CallsNs: m.column(pick(m, 340, 500), whole),
	}
	if m.untidy {
		process.CallsNs = process.CallsNs[:pick(m, 0, 1, 34, 34, 340)]
	}
	if rows > 2 {
		samples.Dropped = []int{2}
	}
	if m.sometimes() {
		samples.Weight = m.column(rows, func() float64 { return pick(m, 1, 2, 1000.0) })
	}
	if m.sometimes() {
		process, samples.Ops, samples.Readings = schema.Process{Set: set + m.IntN(2)}, nil, nil
	}
	process.Samples = samples
	return process
}

func (m maker) result(benchmark, runtime string) schema.Result {
	result := schema.Result{
		Benchmark: benchmark, Group: "loops", Runtime: runtime, Status: schema.StatusOK, Design: schema.DesignPaired,
		Params: schema.Params{{Name: "n", Value: schema.Value{Type: schema.TypeInt, Text: "1"}}},
	}
	level, noise, processes := pick(m, 1000, 1010.0, 3000), pick(m, 0.00001, 0.001, 0.2), 3
	if m.sometimes() {
		processes = 1 + m.IntN(5)
	}
	if m.sometimes() {
		noise, result.Group, result.Design = 0, pick(m, "", "other"), pick(m, schema.DesignInterleaved, schema.DesignImported, "")
	}
	if m.untidy && m.IntN(30) == 0 {
		result.Status = pick(m, schema.StatusSkipped, schema.StatusFailed)
	}
	skipped := 0
	if m.sometimes() {
		skipped = 1
	}
	for set := range processes {
		result.Processes = append(result.Processes, m.process(set+set/2*skipped, level, noise))
	}
	if m.sometimes() {
		m.allocateEvenly(result.Processes, pick(m, 0, 0.1, 24, 24, 25))
	}
	if rounds := pick(m, 0, 1, 12, 12, 20); m.untidy && rounds > 0 {
		launch := func() float64 { return level * (1 + noise*m.Float64()) }
		result.Launches = &schema.Launches{ColdStartNs: m.column(rounds, launch), RSSBytes: m.column(pick(m, 0, rounds), launch)}
	}
	if m.untidy && m.IntN(8) == 0 {
		result.Notes = []schema.Warning{{Code: pick(m, "wall-clock", "implausible-time", "result-changed", "state-consumed", "native-loop")}}
	}
	if warmup := result.Processes[0].Warmup; m.untidy && warmup != nil {
		warmup.Cold = m.IntN(15) == 0
	}
	return result
}

func (m maker) allocateEvenly(processes []schema.Process, perOp float64) {
	for _, process := range processes {
		for i, ops := range process.Samples.Ops {
			process.Samples.Readings[schema.AllocBytes][i] = ops * perOp
		}
	}
}

const thresholds = `
version: 1
platforms:
  "*":
    "*": {p50: 1010ns, p95: 9us, rss: 990, runtimes: {java: {slowdown: 1.5%}}}
    "* n=1": {alloc_bytes: 66, read_bytes: 66}
    b0: {rss_growth: 950, p50: 2us}
  linux/amd64:
    b0: {p50: 3us}
    b1 n=1: {write_bytes: 66, p95: none}
`

// label gives a report variants and revisions, and any way to compare them.
func (m maker) label(report *schema.Report) {
	report.Runtimes = nil
	for _, name := range []string{"go", "java", "java/a", "java/b@old", "java/b", "jdk/a", "jdk/b@old", "jdk/b"} {
		var l schema.Labels
		l.Runtime, l.Revision, _ = strings.Cut(name, "@")
		l.Runtime, l.Variant, _ = strings.Cut(l.Runtime, "/")
		report.Runtimes = append(report.Runtimes, schema.Runtime{Name: name, Labels: l, Adapter: name[:1]})
	}
	for _, threads := range pick(m, nil, []int{1, 2, 4}, []int{8, 2}) {
		for _, name := range []string{"go", "node"} {
			l := schema.Labels{Runtime: name, Threads: threads}
			report.Runtimes = append(report.Runtimes, schema.Runtime{Name: name + ":" + strconv.Itoa(threads) + "t", Labels: l, Adapter: name})
		}
	}
	report.Baseline, report.Across = pick(m, report.Runtimes...).Name, schema.Across(pick(m, schema.AcrossAll.Choices()...))
	labels.LinkRevisions(report)
}

// report is analysed and gated as a run's is.
func (m maker) report(t *testing.T) *schema.Report {
	t.Helper()
	report := &schema.Report{
		Format: schema.Format, Version: 1, Baseline: "go", Machines: []schema.Machine{{OS: "linux", Arch: "amd64", Cores: 2}},
		Settings: schema.Settings{Outliers: schema.OutlierMethod(pick(m, schema.OutliersIQR.Choices()...)), MarginPct: 2, Correction: schema.CorrectionBH},
		Runtimes: []schema.Runtime{{Name: "go", Labels: schema.Labels{Runtime: "java", Revision: "old"}}, {Name: "java", Before: "go"}, {Name: "node"}},
	}
	if m.untidy && m.IntN(2) == 0 {
		report.Runtimes[0].Labels, report.Runtimes[1].Before = schema.Labels{}, ""
	}
	if m.untidy && m.IntN(2) == 0 {
		m.label(report)
		report.Settings.Correction = pick(m, schema.CorrectionBH, schema.CorrectionHolm, "")
	}
	if m.untidy {
		report.Metric = schema.Measure(pick(m, append(report.Metric.Choices(), "", "alloc")...))
	}
	for i := range 3 {
		for _, runtime := range report.Runtimes {
			if !m.sometimes() {
				report.Results = append(report.Results, m.result("b"+strconv.Itoa(i), runtime.Name))
			}
		}
	}
	analysis.Analyze(report)
	path := filepath.Join(t.TempDir(), "thresholds.yaml")
	if err := os.WriteFile(path, []byte(thresholds), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := gate.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	file.Strict = m.sometimes()
	if m.IntN(2) == 0 {
		report.Gate = &schema.Gate{Rule: &schema.Rule{Looks: pick(m, 1, 9, 86), FalseAlarmRate: 0.02}}
	}
	report.Gate = file.Apply(report)
	return report
}
