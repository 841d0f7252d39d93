// Package validate checks a stored report: its form against the JSON Schema, and
// each derived figure against the raw samples.
//
// It is a second implementation on purpose. It imports neither stats, analysis
// nor gate, nor the library that they use, so that a mistake in their arithmetic
// cannot vouch for itself. Warnings and advice are prose and are not recomputed.
package validate

import (
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"sync"

	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// File reads the report at path and lists what is wrong with it, each fault starting with the
// name of its field. The error is for a file that cannot be read as a report.
func File(path string) (report *schema.Report, faults []string, err error) {
	if info, err := os.Stat(path); path != store.StandardInput && err == nil && !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s is not a plain file; name a saved report", path)
	}
	file, err := store.Open(path, store.MaxReportBytes)
	if err != nil {
		return nil, nil, err
	}
	// The schema is checked on a second core. Closing the file ends that early.
	defer file.Close()
	var formFaults []string
	var formErr error
	var form sync.WaitGroup
	form.Go(func() { formFaults, formErr = againstSchema(io.NewSectionReader(file, 0, store.MaxReportBytes)) })

	report, err = store.ReadInput(file)
	if err != nil {
		return nil, nil, err
	}
	if form.Wait(); formErr != nil {
		return nil, nil, fmt.Errorf("%s: %w", file.Name, formErr)
	}
	if len(formFaults) > 0 {
		return report, formFaults, nil
	}
	return report, Figures(report), nil
}

// Figures checks all that is derived in a report whose samples are fit to compute with.
func Figures(report *schema.Report) []string {
	if faults := structure(report); len(faults) > 0 {
		return faults
	}
	var d differ
	d.compare(nil, reflect.ValueOf(report), reflect.ValueOf(recompute(report)))
	return d.faults
}

// recompute copies a report, and replaces all that is derived in the copy.
func recompute(stored *schema.Report) *schema.Report {
	report := *stored
	report.Results = slices.Clone(stored.Results)
	times := make([]estimate, len(report.Results))
	for i := range report.Results {
		result := &report.Results[i]
		result.Summary, result.Comparison = nil, nil
		if result.Status == schema.StatusOK && hasSamples(result) {
			result.Summary, times[i] = summarize(result.Processes, report.Settings.Outliers, machineOf(&report, result).Cores)
		}
		if result.Load != nil {
			load := *result.Load
			if load.Summary = nil; result.Status == schema.StatusOK {
				load.Summary = summarizeLoad(&load)
			}
			result.Load = &load
		}
	}
	all := seriesOf(&report, schema.MeasureTime, times)
	report.GeoMeans = compareResults(&report, all)
	for i, own := range all {
		if own != nil {
			report.Results[i].Comparison = own.comparison
		}
	}
	if !predatesRankings(stored) {
		recomputeScaling(&report, all)
		report.Rankings = rankAll(&report, recomputeFigures(&report, all))
	}
	if stored.Gate != nil {
		report.Gate = decideGate(&report, *stored.Gate)
	}
	return &report
}

// predatesRankings is true of a report from a release that derived nothing but times and their ratios.
func predatesRankings(report *schema.Report) bool {
	return report.Metric == "" && len(report.Rankings)+len(report.MetricMeans) == 0 &&
		!slices.ContainsFunc(report.Results, func(r schema.Result) bool { return len(r.Figures) > 0 || r.Scaling != nil })
}

func hasSamples(result *schema.Result) bool {
	for _, process := range result.Processes {
		if len(process.Samples.ElapsedNs) <= len(process.Samples.Dropped) {
			return false
		}
	}
	return len(result.Processes) > 0
}

func machineOf(report *schema.Report, result *schema.Result) schema.Machine {
	if result.Machine < len(report.Machines) {
		return report.Machines[result.Machine]
	}
	return schema.Machine{}
}
