package gobench

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// SplitName turns "BenchmarkSort/random/n=100" into "Sort/random" and n=100.
func SplitName(printed string) (string, schema.Params) {
	parts := strings.SplitN(printed, "/", formats.MaxParams)
	name := cmp.Or(strings.TrimPrefix(parts[0], "Benchmark"), parts[0])
	var params schema.Params
	for _, part := range parts[1:] {
		if key, value, found := strings.Cut(part, "="); found && key != "" {
			params = formats.AddParam(params, key, value)
		} else {
			name += "/" + part
		}
	}
	return name, params
}

// procsPattern matches the GOMAXPROCS that go test appends unless it is 1.
var procsPattern = regexp.MustCompile(`-([2-9]|[1-9]\d{1,3})$`)

// sharedSuffix is the "-8" that every timed name ends in, if there is one. A
// suffix that differs between names tells them apart, whether it came from -cpu
// or from the benchmark's author, and so it stays.
func sharedSuffix(all []*Series) string {
	shared := ""
	for _, s := range all {
		if !s.timed {
			continue
		}
		suffix := procsPattern.FindString(s.Name)
		if suffix == "" || shared != "" && suffix != shared {
			return ""
		}
		shared = suffix
	}
	return shared
}

// IsBenchmarkName is true of "BenchmarkSort", but not of "Benchmarking".
func IsBenchmarkName(word string) bool {
	rest, found := strings.CutPrefix(word, "Benchmark")
	return found && !strings.HasSuffix(word, ":") && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
}
