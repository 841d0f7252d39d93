// Package validate checks a stored report: its form against the JSON Schema, and
// each derived figure against the raw samples.
//
// It derives them again with packages analysis and gate. That their arithmetic is right
// is for this package's tests, which hold it to a second implementation. Warnings and
// advice are prose and are not checked.
package validate

import (
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"sync"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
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
	analysis.Analyze(&report)
	if stored.Gate != nil {
		report.Gate = decideAgain(&report, stored.Gate)
	}
	for i := range report.Results {
		result := &report.Results[i]
		if result.Warnings = stored.Results[i].Warnings; result.Load != nil {
			load := *result.Load
			if load.Summary = nil; result.Status == schema.StatusOK {
				load.Summary = analysis.SummarizeLoad(&load)
			}
			result.Load = &load
		}
	}
	if stored.Edition < schema.Edition {
		asEarlier(&report, stored)
	}
	return &report
}

func decideAgain(report *schema.Report, stored *schema.Gate) *schema.Gate {
	again := gate.Recorded(stored).Apply(report)
	again.Thresholds = stored.Thresholds
	if len(stored.Errors) > 0 { // They name lines of a file that the report does not hold.
		again.Errors = stored.Errors
	}
	if stored.Edition > 0 {
		gate.Conclude(again)
		return again
	}
	// What was missing used to count only against a strict gate, and an error could leave out decisions.
	if again.Missing = nil; stored.Strict {
		again.Missing = stored.Missing
	}
	if len(stored.Errors) > 0 && len(again.Decisions) != len(stored.Decisions) {
		again.Decisions = stored.Decisions
	}
	gate.Conclude(again)
	again.Edition, again.Missing, again.Excused, again.ToAccept = 0, stored.Missing, nil, nil
	return again
}

// asEarlier takes out of a recomputed report what the stored one's release did not derive.
func asEarlier(report, stored *schema.Report) {
	report.Edition, report.Rankings = stored.Edition, nil
	for i := range report.Results {
		result, old := &report.Results[i], &stored.Results[i]
		result.Figures = slices.DeleteFunc(result.Figures, func(f schema.Figure) bool { return old.Figure(f.Measure) == nil })
		for j, figure := range result.Figures {
			if figure.Measure != report.Metric {
				result.Figures[j].Comparison = nil
			}
		}
	}
	for _, means := range [][]schema.GeoMean{report.GeoMeans, report.MetricMeans} {
		for i := range means {
			means[i].Verdict, means[i].Withheld = "", ""
		}
	}
}

func hasSamples(result *schema.Result) bool {
	for _, process := range result.Processes {
		if len(process.Samples.ElapsedNs) <= len(process.Samples.Dropped) {
			return false
		}
	}
	return len(result.Processes) > 0
}
