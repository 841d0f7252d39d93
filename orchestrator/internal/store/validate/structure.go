package validate

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// structure checks what neither the JSON Schema nor reading the report does.
func structure(report *schema.Report) []string {
	var faults []string
	listed := map[string]bool{"": true}
	for _, runtime := range report.Runtimes {
		listed[runtime.Name] = true
	}
	for i, runtime := range report.Runtimes {
		if !listed[runtime.Before] || runtime.Before == runtime.Name {
			faults = append(faults, fmt.Sprintf("runtimes[%d].before is %q, which is no other runtime of the report", i, runtime.Before))
		}
	}
	for i := range report.Results {
		for _, fault := range resultStructure(&report.Results[i], report.Partial) {
			faults = append(faults, fmt.Sprintf("results[%d].%s", i, fault))
		}
	}
	return faults
}

func resultStructure(result *schema.Result, partial bool) []string {
	var faults []string
	if result.Status == schema.StatusOK && result.Load == nil && !hasSamples(result) && !partial {
		faults = append(faults, "processes lacks samples, though the status is ok")
	}
	for i, process := range result.Processes {
		if dropped := process.Samples.Dropped; len(slices.Compact(slices.Sorted(slices.Values(dropped)))) < len(dropped) {
			faults = append(faults, fmt.Sprintf("processes[%d].samples.dropped names a sample twice", i))
		}
	}
	if load := result.Load; load != nil {
		faults = slices.Concat(faults, seriesStructure("load.background", load.Background), seriesStructure("load.series", load.Series))
	}
	return faults
}

func seriesStructure(path string, series schema.LoadSeries) []string {
	var faults []string
	if !slices.IsSorted(series.AtNs) {
		faults = append(faults, path+".at_ns goes back in time")
	}
	names := []string{"cpu_ns", "rss_bytes", "others_ns", "busy_ns", "total_ns"}
	for i, column := range [][]float64{series.CPUNs, series.RSSBytes, series.OthersNs, series.BusyNs, series.TotalNs} {
		if len(column) != len(series.AtNs) {
			faults = append(faults, fmt.Sprintf("%s.%s has %d entries, but at_ns has %d", path, names[i], len(column), len(series.AtNs)))
		}
	}
	return faults
}
