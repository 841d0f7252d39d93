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

// sizePattern matches a sub-benchmark such as "/size-64" or "/keyLen-64". Its number is more
// likely a size, in a run on one CPU, than the cores after a word that lacks one.
var sizePattern = regexp.MustCompile(`(?:[/_-](?i:n|size|len|length|bytes|bits|count|depth|width)|/[^/]*[a-z](?:Size|Len|Length|Bytes|Bits|Count))-\d+$`)

// sharedSuffix is the "-8" that every timed name ends in, if there is one. A
// suffix that differs between names tells them apart, whether it came from -cpu
// or from the benchmark's author, and so it stays. So does one that reads as a size in all.
func sharedSuffix(all []*Series) string {
	shared, sizes := "", true
	for _, s := range all {
		if !s.timed {
			continue
		}
		suffix := procsPattern.FindString(s.Name)
		if suffix == "" || shared != "" && suffix != shared {
			return ""
		}
		shared, sizes = suffix, sizes && strings.Contains(s.Name, "/") && sizePattern.MatchString(s.Name)
	}
	if sizes {
		return ""
	}
	return shared
}

// IsBenchmarkName is true of "BenchmarkSort", but not of "Benchmarking".
func IsBenchmarkName(word string) bool {
	rest, found := strings.CutPrefix(word, "Benchmark")
	return found && !strings.HasSuffix(word, ":") && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
}
