package monitor

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// Made is true of a report of the monitor.
func Made(report *schema.Report) bool {
	return slices.ContainsFunc(report.Results, func(result schema.Result) bool { return result.Load != nil })
}

// Join gives one report with the scripts of several, each named after its file too. They have no trend to draw.
func Join(files []string, reports []*schema.Report) (*schema.Report, error) {
	joined := *reports[len(reports)-1]
	joined.Results, joined.Runtimes, joined.Machines, joined.Warnings, joined.Gate = nil, nil, nil, nil, nil
	for i, report := range reports {
		if !Made(report) {
			return nil, fmt.Errorf("%s holds benchmarks, and another file what the monitor saw; show them apart", files[i])
		}
		for _, result := range report.Results {
			result.Benchmark += " (" + files[i] + ")"
			if result.Machine < len(report.Machines) {
				result.Machine = lists.Include(&joined.Machines, report.Machines[result.Machine])
			}
			joined.Results = append(joined.Results, result)
		}
		for _, runtime := range report.Runtimes {
			if !slices.ContainsFunc(joined.Runtimes, func(known schema.Runtime) bool { return known.Name == runtime.Name }) {
				joined.Runtimes = append(joined.Runtimes, runtime)
			}
		}
		for _, warning := range report.Warnings {
			lists.Include(&joined.Warnings, warning)
		}
		joined.Partial = joined.Partial || report.Partial
	}
	return &joined, nil
}
