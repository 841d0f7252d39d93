package document

import (
	"maps"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// detail is a column that reads one figure from a summary.
type detail struct {
	name string
	text func(*schema.Summary) string
}

func ofCalls(text func(*schema.Latency) string) func(*schema.Summary) string {
	return func(s *schema.Summary) string {
		if s.Latency == nil {
			return ""
		}
		return text(s.Latency)
	}
}

var latencyDetails = []detail{
	{"calls", ofCalls(func(l *schema.Latency) string { return count(float64(l.Calls)) })},
	{"p50", ofCalls(func(l *schema.Latency) string { return duration(l.P50Ns) })},
	{"p99", ofCalls(func(l *schema.Latency) string { return known(l.P99Ns, duration) })},
	{"p99.9", ofCalls(func(l *schema.Latency) string { return known(l.P999Ns, duration) })},
	{"max", ofCalls(func(l *schema.Latency) string { return duration(l.MaxNs) })},
}

var sampleDetails = []detail{
	{"processes", func(s *schema.Summary) string { return count(float64(s.Processes)) }},
	{"samples", func(s *schema.Summary) string { return count(float64(s.Samples)) }},
	{"calls/sample", func(s *schema.Summary) string { return known(s.OpsPerSample, count) }},
	{"p50", func(s *schema.Summary) string { return duration(s.P50Ns) }},
	{"p95", func(s *schema.Summary) string { return duration(s.P95Ns) }},
	{"CV", func(s *schema.Summary) string { return known(s.CVPct, percent) }},
	{"outliers", func(s *schema.Summary) string { return count(float64(s.OutliersRemoved)) }},
}

var resourceDetails = []detail{
	{"cold start", func(s *schema.Summary) string { return known(s.ColdStartNs, duration) }},
	{"CPU", func(s *schema.Summary) string { return known(s.CPUPct, percent) }},
	{"peak RSS", func(s *schema.Summary) string { return known(s.PeakRSSBytes, size) }},
	{"GCs", func(s *schema.Summary) string { return known(s.GCCount, count) }},
	{"GC pause", func(s *schema.Summary) string { return known(s.GCPauseNs, duration) }},
	{"read/op", func(s *schema.Summary) string { return known(s.ReadBytes, size) }},
	{"written/op", func(s *schema.Summary) string { return known(s.WriteBytes, size) }},
	{"cycles/op", func(s *schema.Summary) string { return known(s.Cycles, count) }},
	{"IPC", func(s *schema.Summary) string { return known(s.IPC, count) }},
}

// aboutResources is true where time per operation was evidently not the whole question.
func (x *Index) aboutResources(r *schema.Result) bool {
	return Timed(r) && (r.Summary.Latency != nil || x.Declared[r.Runtime].Adapter == "command")
}

func DetailTables(benchmarks []*Benchmark, withSamples bool) []Table {
	tables := []Table{metricsTable(benchmarks), detailTable("Latency of single calls", benchmarks, latencyDetails)}
	if withSamples {
		tables = append(tables, detailTable("Samples (percentiles are of each sample's time per call)", benchmarks, sampleDetails))
	}
	tables = append(tables, detailTable("Resources (CPU is a share of all cores)", benchmarks, resourceDetails))
	return slices.DeleteFunc(tables, Table.Empty)
}

func detailTable(title string, benchmarks []*Benchmark, details []detail) Table {
	t := Table{Title: title, Keys: 2, Columns: []Column{Left("benchmark"), Left("runtime")}}
	for _, d := range details {
		t.Columns = append(t.Columns, right(d.name))
	}
	for _, b := range benchmarks {
		for _, result := range b.Results {
			if !Timed(result) {
				continue
			}
			var texts []string
			for _, d := range details {
				texts = append(texts, d.text(result.Summary))
			}
			if Join("", texts...) != "" {
				t.Rows = append(t.Rows, Row{Cells: append(Cells(b.Title, result.Runtime), Cells(texts...)...)})
			}
		}
	}
	return t.Pruned()
}

// unmeasured says why columns are missing, once for each reason.
func unmeasured(x *Index) []string {
	var byReason Ordered[string]
	for i := range x.Results {
		reasons := x.Results[i].Unmeasured
		for _, metric := range slices.Sorted(maps.Keys(reasons)) {
			if !slices.Contains(byReason.Values[reasons[metric]], string(metric)) {
				byReason.Add(reasons[metric], string(metric))
			}
		}
	}
	var lines []string
	for _, reason := range byReason.Keys {
		lines = append(lines, sentence("No "+enumerate(byReason.Values[reason])+": "+reason))
	}
	return lines
}
