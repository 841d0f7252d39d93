package gotest

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/foreign"
	"github.com/orchestrate/orchestrate/schema"
)

// splitName turns "BenchmarkSort/random/n=100" into "Sort/random" and n=100.
func splitName(printed string) (string, schema.Params) {
	parts := strings.SplitN(printed, "/", foreign.MaxParams)
	name := cmp.Or(strings.TrimPrefix(parts[0], "Benchmark"), parts[0])
	var params schema.Params
	for _, part := range parts[1:] {
		if key, value, found := strings.Cut(part, "="); found && key != "" {
			params = foreign.AddParam(params, key, value)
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
func sharedSuffix(all []*series) string {
	shared := ""
	for _, s := range all {
		if !s.timed {
			continue
		}
		suffix := procsPattern.FindString(s.name)
		if suffix == "" || shared != "" && suffix != shared {
			return ""
		}
		shared = suffix
	}
	return shared
}
