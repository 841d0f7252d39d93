package document

import (
	"maps"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// aboutResources is true where time per operation was evidently not the whole question.
func (x *Index) aboutResources(r *schema.Result) bool {
	return Timed(r) && !IsService(r) && (r.Summary.Latency != nil || x.Declared[r.Runtime].Adapter == "command")
}

// DetailTables has those in which anything is known.
func DetailTables(benchmarks []*Benchmark, withSamples bool) []Table {
	latency := NewTable("Latency of single calls", 2, "benchmark", "runtime", ">calls", ">p50", ">p99", ">p99.9", ">max")
	samples := NewTable("Samples (percentiles are of each sample's time per call)", 2, "benchmark", "runtime",
		">processes", ">samples", ">calls/sample", ">p50", ">p95", ">CV", ">outliers")
	resources := NewTable("Resources (CPU is a share of all cores)", 2, "benchmark", "runtime",
		">cold start", ">CPU", ">peak RSS", ">GCs", ">GC pause", ">read/op", ">written/op", ">cycles/op", ">IPC")
	for _, b := range benchmarks {
		for _, r := range Filter(b.Results, Timed) {
			s := r.Summary
			add := func(t *Table, texts ...string) {
				if Join("", texts...) != "" {
					t.Add(append([]any{b.Title, r.Runtime}, Map(texts, func(text string) any { return text })...)...)
				}
			}
			if l := s.Latency; l != nil {
				add(&latency, count(float64(l.Calls)), duration(l.P50Ns), known(l.P99Ns, duration), known(l.P999Ns, duration), duration(l.MaxNs))
			}
			if withSamples {
				add(&samples, count(float64(s.Processes)), count(float64(s.Samples)), known(s.OpsPerSample, count),
					duration(s.P50Ns), duration(s.P95Ns), known(s.CVPct, percent), count(float64(s.OutliersRemoved)))
			}
			add(&resources, known(s.ColdStartNs, duration), known(s.CPUPct, percent), known(s.PeakRSSBytes, size), known(s.GCCount, count),
				known(s.GCPauseNs, duration), known(s.ReadBytes, size), known(s.WriteBytes, size), known(s.Cycles, count), known(s.IPC, count))
		}
	}
	return slices.DeleteFunc([]Table{metricsTable(benchmarks), latency.Pruned(), samples.Pruned(), resources.Pruned()}, Table.Empty)
}

// Unmeasured says why columns are missing, once for each reason.
func Unmeasured(x *Index) []string {
	var byReason Ordered[string]
	for i := range x.Results {
		reasons := x.Results[i].Unmeasured
		for _, metric := range slices.Sorted(maps.Keys(reasons)) {
			if !slices.Contains(byReason.Values[reasons[metric]], string(metric)) {
				byReason.Add(reasons[metric], string(metric))
			}
		}
	}
	return Map(byReason.Keys, func(reason string) string {
		return sentence("No " + enumerate(byReason.Values[reason]) + ": " + reason)
	})
}
