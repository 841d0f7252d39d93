package importer

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/formats/bdnexport"
	"github.com/orchestrate/orchestrate/adapters/formats/criterion"
	"github.com/orchestrate/orchestrate/adapters/formats/gbenchjson"
	"github.com/orchestrate/orchestrate/adapters/formats/gobench"
	"github.com/orchestrate/orchestrate/adapters/formats/hyperfine"
	"github.com/orchestrate/orchestrate/adapters/formats/jmhjson"
	"github.com/orchestrate/orchestrate/adapters/formats/pyperf"
	"github.com/orchestrate/orchestrate/adapters/formats/pytestjson"
	"github.com/orchestrate/orchestrate/adapters/formats/samplescsv"
	"github.com/orchestrate/orchestrate/adapters/formats/vitestjson"
)

// A format is recognised by the head of a file.
type format struct {
	matches func(head []byte) bool
	read    func(io.Reader) (*formats.File, error)
}

var isReport = pattern(`(?s)^\s*\{.*("orchestrate-report"|"tool_version"\s*:)`)

var isHyperfine = pattern(`(?s)^\s*\{.*"results"\s*:.*"command"\s*:`)

// known is tried in order. Those that lack raw samples, or a reader, are refused by name.
var known = []format{
	{pattern(`(?s)^\s*\[.*"primaryMetric"\s*:`), jmhjson.Read},
	{pattern(`(?m)^\{.*"Action"\s*:`), gobench.ReadEvents},
	{pattern(`(?s)^\s*\{.*"(HostEnvironmentInfo|Benchmarks)"\s*:`), bdnexport.ReadJSON},
	{isHyperfine, hyperfine.Read},
	{pattern(`(?s)^\s*\{.*"benchmarks"\s*:.*"runs"\s*:`), pyperf.Read},
	{keys("machine_info", "commit_info|benchmarks"), pytestjson.Read},
	{keys("context", "num_cpus|library_build_type"), gbenchjson.Read},
	{keys("iteration_count", "measured_values"), criterion.ReadMessages},
	{keys("confidence_interval|iters|group_id", "point_estimate|times|function_id"), refuse("it is only a part of criterion's results; name their folder, such as target/criterion")},
	{keys("filepath", "groups"), vitestjson.Read},
	{keys("numTotalTestSuites", "testResults"), refuse("it is a report of tests from vitest or Jest; run vitest bench with --outputJson")},
	{pattern(`^[^\n\x00]*\r[^\n\x00]+$`), refuse("its lines end in a carriage return alone; save it with LF or CRLF, as \"CSV UTF-8\" does")},
	{columns("measurement_nanoseconds"), bdnexport.ReadCSV},
	{columns("ns_per_op"), samplescsv.Read},
	{columns("benchmark", "runtime", "process"), samplescsv.Read},
	{columns("benchmark", "runtime", "time_ns"), refuse("this CSV has summaries but no raw samples; write it with orchestrate report --format samples")},
	{columns("benchmark", "mode", "score"), refuse("JMH's CSV has no raw samples; run JMH with -rf json")},
	{pattern(`(?m)^Benchmark\s.*\sMode\s.*\sScore\s`), refuse("JMH's text has no exact samples; run JMH with -rf json")},
	{columns("method", "mean"), refuse("BenchmarkDotNet's summary has no raw samples; run it with --exporters fulljson")},
	{columns("command", "mean"), refuse("hyperfine's CSV has no raw samples; run it with --export-json")},
	{pattern(`^PK\x03\x04`), refuse("it is a workbook or an archive; save the sheet of samples as CSV")},
	{func(head []byte) bool { return len(bytes.TrimSpace(head)) == 0 }, refuse("it is empty")},
	{func(head []byte) bool { return bytes.IndexByte(head[:min(len(head), 16)], 0) >= 0 }, refuse("it is not text in UTF-8, or in UTF-16 with a byte-order mark")},
}

var errUnknown = errors.New("it is not a report or a file that can be imported: JMH JSON, BenchmarkDotNet JSON or measurements CSV, " +
	"the output of go test -bench, JSON from hyperfine, pyperf, pytest-benchmark, Google Benchmark or vitest, criterion's folder, or CSV with the columns benchmark, runtime, process and ns_per_op")

func pattern(expression string) func([]byte) bool { return regexp.MustCompile(expression).Match }

// keys matches a JSON object that holds all of these at any depth. Each is a pattern.
func keys(names ...string) func([]byte) bool {
	all := []func([]byte) bool{pattern(`^\s*\{`)}
	for _, name := range names {
		all = append(all, pattern(`"(`+name+`)"\s*:`))
	}
	return func(head []byte) bool {
		return !slices.ContainsFunc(all, func(matches func([]byte) bool) bool { return !matches(head) })
	}
}

func columns(names ...string) func([]byte) bool {
	return func(head []byte) bool { return formats.HasColumns(head, names...) }
}

func refuse(reason string) func(io.Reader) (*formats.File, error) {
	return func(io.Reader) (*formats.File, error) { return nil, errors.New(reason) }
}

// convert reads text, which begins with head.
func (o Options) convert(head []byte, text io.Reader) (*formats.File, error) {
	if o.IgnoreFailure && isHyperfine(head) {
		return readSettled(hyperfine.ReadIgnoringFailure, text)
	}
	for _, f := range known {
		if f.matches(head) {
			return readSettled(f.read, text)
		}
	}
	// Go's benchmark lines may follow any amount of other output.
	file, err := readSettled(gobench.ReadText, text)
	if errors.Is(err, formats.ErrNoBenchmarks) {
		return nil, errUnknown
	}
	return file, err
}

func readSettled(read func(io.Reader) (*formats.File, error), text io.Reader) (*formats.File, error) {
	file, err := read(text)
	if err != nil {
		return nil, err
	}
	return file, file.Settle()
}
