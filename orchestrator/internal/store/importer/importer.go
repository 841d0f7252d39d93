// Package importer turns what other harnesses wrote into a report.
//
// It recognises a file by its first bytes, never by its name, and hands it to that
// format's reader under adapters/formats. A format that holds only summaries is
// refused if a flag makes its harness write another that has raw samples.
//
// It then assembles the files into one report. Files that name one runtime pool
// their processes. Files that measure the same thing, and were given no names, may
// be an old and a new version, so each becomes a runtime named after its file.
package importer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// The analysis settings of an imported report.
const (
	outliers  = schema.OutliersIQR
	marginPct = 2
)

// Options say what the files do not.
type Options struct {
	// Runtimes is empty, or has one name for all files, or one for each. Files that
	// are given the same name count as further processes of one runtime.
	Runtimes []string
	// IgnoreFailure keeps the times of a hyperfine command that did not exit with 0.
	IgnoreFailure bool
}

// Import reads files into one report, which is not yet analysed.
func Import(paths []string, options Options) (*schema.Report, error) {
	runtimes := options.Runtimes
	if len(runtimes) > 1 && len(runtimes) != len(paths) {
		return nil, fmt.Errorf("there are %d runtime names for %d files; give --runtime once, or once for each file", len(runtimes), len(paths))
	}
	if slices.Contains(runtimes, "") {
		return nil, errors.New("--runtime needs a name")
	}
	sources := make([]*source, len(paths))
	for i, path := range paths {
		var err error
		if sources[i], err = options.open(path); err != nil {
			return nil, err
		}
		if sources[i].stored != nil {
			return nil, fmt.Errorf("%s is a report already; show it with orchestrate report, or join reports with orchestrate merge", sources[i].path)
		}
		if twin := slices.IndexFunc(sources[:i], func(s *source) bool { return s.digest == sources[i].digest }); twin >= 0 {
			return nil, fmt.Errorf("%s and %s have the same content, which would count twice; leave one out", sources[twin].path, sources[i].path)
		}
	}
	nameRuntimes(sources, runtimes)
	return assemble(sources), nil
}

// Load reads one file, which may also be a stored report. If it was imported
// instead, it is not yet analysed.
func Load(path string) (report *schema.Report, imported bool, err error) {
	s, err := Options{}.open(path)
	switch {
	case err != nil:
		return nil, false, err
	case s.stored != nil:
		return s.stored, false, nil
	}
	return assemble([]*source{s}), true, nil
}
