// Package bdnexport reads BenchmarkDotNet's JSON and measurements CSV. It is not an API.
//
// Both exports list measurements, each with a launch and a stage. A launch is a
// process, and a job is a runtime. The samples are those of the stage Actual. The
// stage Result, from which BenchmarkDotNet makes its own table, has lost its slow
// outliers and had the empty loop subtracted, so it serves only where a file has
// nothing else, and then with a warning.
package bdnexport

import (
	"io"

	"github.com/orchestrate/orchestrate/schema"
)

// adapter is the one that would have measured an imported runtime.
const adapter = "benchmarkdotnet"

// Case is one method with one combination of params under one job.
type Case struct {
	// FullName is what BenchmarkDotNet's --filter matches.
	FullName string
	// Result names no runtime. It has failed unless it has raw samples.
	Result                         schema.Result
	RuntimeVersion, HarnessVersion string
}

// ReadCases reads a JSON export for a driver, which must find its own case in it.
func ReadCases(r io.Reader) ([]Case, error) {
	e, err := decodeExport(r)
	if err != nil {
		return nil, err
	}
	cases := make([]Case, len(e.Benchmarks))
	for i, b := range e.Benchmarks {
		cases[i] = Case{FullName: b.FullName, Result: b.measured().result(""), RuntimeVersion: e.Host.RuntimeVersion, HarnessVersion: e.harnessVersion()}
		if b.Statistics == nil {
			fail(&cases[i].Result)
		}
	}
	return cases, nil
}
