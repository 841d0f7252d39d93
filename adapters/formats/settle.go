package formats

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// Settle checks what a reader found, and completes it for a report.
func (f *File) Settle() error {
	seen := map[[2]string]int{}
	for i := range f.Results {
		result := &f.Results[i]
		if result.Benchmark == "" {
			return fmt.Errorf("benchmark %d has no name", i+1)
		}
		if err := settleResult(result); err != nil {
			return fmt.Errorf("%s: %w", result.Title(), err)
		}
		// Harnesses let two benchmarks look alike. They stay two.
		for seen[Contender(result)]++; seen[Contender(result)] > 1; seen[Contender(result)]++ {
			result.Params = AddParam(result.Params, "entry", fmt.Sprint(seen[Contender(result)]))
		}
	}
	return f.checkNotEmpty()
}

// Contender is equal for results of one benchmark, with the same params, on one runtime.
func Contender(result *schema.Result) [2]string { return [2]string{result.Key(), result.Runtime} }

func settleResult(result *schema.Result) error {
	result.Design, result.Check = schema.DesignImported, schema.CheckNone
	result.Processes = slices.DeleteFunc(result.Processes, func(p schema.Process) bool { return p.Samples.Len() == 0 })
	tookTime := false
	for i := range result.Processes {
		process := &result.Processes[i]
		if err := CheckProcess(process); err != nil {
			return fmt.Errorf("process %d: %w", i+1, err)
		}
		tookTime = tookTime || slices.Max(process.Samples.ElapsedNs) > 0
	}
	result.Notes = append(result.Notes, TimeNotes(result.Processes...)...)
	switch {
	case result.Status != schema.StatusOK:
	case len(result.Processes) == 0:
		result.Status, result.Reason = schema.StatusSkipped, "it has no measured samples"
	case !tookTime:
		result.Status, result.Reason, result.Processes = schema.StatusSkipped, "every sample is 0, so it was too quick for its harness to time", nil
	}
	return nil
}

func (f *File) checkNotEmpty() error {
	switch {
	case slices.ContainsFunc(f.Results, func(r schema.Result) bool { return r.Status != schema.StatusSkipped }):
		return nil
	case len(f.Results) > 0:
		return fmt.Errorf("no benchmark has timings. %s: %s", f.Results[0].Title(), f.Results[0].Reason)
	case len(f.Errors) > 0:
		return errors.New(f.Errors[0])
	}
	return ErrNoBenchmarks
}

// ErrNoBenchmarks is the error for a file in which a reader found nothing.
var ErrNoBenchmarks = errors.New("it holds no benchmarks")
