// Package importer turns what other harnesses wrote into a report. It recognises
// a file by its content and converts raw samples, never summaries.
package importer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/adapters/foreign"
	"github.com/orchestrate/orchestrate/schema"
)

// The analysis settings of an imported report.
const (
	outliers  = schema.OutliersIQR
	marginPct = 2
)

// Import reads files into one report, which is not yet analysed. runtimes is
// empty, or has one name for all files, or one for each. Files that are given the
// same name count as further processes of one runtime.
func Import(paths, runtimes []string) (*schema.Report, error) {
	if len(runtimes) > 1 && len(runtimes) != len(paths) {
		return nil, fmt.Errorf("there are %d runtime names for %d files; give --runtime once, or once for each file", len(runtimes), len(paths))
	}
	if slices.Contains(runtimes, "") {
		return nil, errors.New("--runtime needs a name")
	}
	sources := make([]*source, len(paths))
	for i, path := range paths {
		var err error
		if sources[i], err = open(path); err != nil {
			return nil, err
		}
		if sources[i].stored != nil {
			return nil, fmt.Errorf("%s is a report already; show it with orchestrate report, or join reports with orchestrate merge", path)
		}
		if twin := slices.IndexFunc(sources[:i], func(s *source) bool { return s.digest == sources[i].digest }); twin >= 0 {
			return nil, fmt.Errorf("%s and %s have the same content, which would count twice; leave one out", paths[twin], path)
		}
	}
	nameRuntimes(sources, runtimes)
	return assemble(sources), nil
}

// Load reads one file, which may also be a stored report. If it was imported
// instead, it is not yet analysed.
func Load(path string) (report *schema.Report, imported bool, err error) {
	s, err := open(path)
	switch {
	case err != nil:
		return nil, false, err
	case s.stored != nil:
		return s.stored, false, nil
	}
	return assemble([]*source{s}), true, nil
}

// settle checks a reader's results and completes them.
func settle(file *foreign.File) error {
	entries := map[[2]string]int{}
	for i := range file.Results {
		result := &file.Results[i]
		if result.Benchmark == "" {
			return fmt.Errorf("benchmark %d has no name", i+1)
		}
		if err := settleResult(result); err != nil {
			return fmt.Errorf("%s: %w", result.Title(), err)
		}
		// Harnesses let two benchmarks look alike. They stay two.
		for entries[contender(result)]++; entries[contender(result)] > 1; entries[contender(result)]++ {
			result.Params = foreign.AddParam(result.Params, "entry", fmt.Sprint(entries[contender(result)]))
		}
	}
	return checkNotEmpty(file)
}

func contender(result *schema.Result) [2]string { return [2]string{result.Key(), result.Runtime} }

func settleResult(result *schema.Result) error {
	result.Design, result.Check = schema.DesignImported, schema.CheckNone
	result.Processes = slices.DeleteFunc(result.Processes, func(p schema.Process) bool { return p.Samples.Len() == 0 })
	tookTime := false
	for i := range result.Processes {
		process := &result.Processes[i]
		if err := foreign.CheckProcess(process); err != nil {
			return fmt.Errorf("process %d: %w", i+1, err)
		}
		tookTime = tookTime || slices.Max(process.Samples.ElapsedNs) > 0
	}
	switch {
	case result.Status != schema.StatusOK:
	case len(result.Processes) == 0:
		result.Status, result.Reason = schema.StatusSkipped, "it has no measured samples"
	case !tookTime:
		result.Status, result.Reason, result.Processes = schema.StatusSkipped, "every sample is 0, so it was too quick for its harness to time", nil
	}
	return nil
}

func checkNotEmpty(file *foreign.File) error {
	switch {
	case slices.ContainsFunc(file.Results, func(r schema.Result) bool { return r.Status != schema.StatusSkipped }):
		return nil
	case len(file.Results) > 0:
		return fmt.Errorf("no benchmark has timings. %s: %s", file.Results[0].Title(), file.Results[0].Reason)
	case len(file.Errors) > 0:
		return errors.New(file.Errors[0])
	}
	return errNoBenchmarks
}

var errNoBenchmarks = errors.New("it holds no benchmarks")
