package suite

import (
	"fmt"
	"regexp"

	"github.com/orchestrate/orchestrate/schema"
)

// Filter selects benchmarks, in a plan or in a saved report.
type Filter struct{ pattern *regexp.Regexp }

// NewFilter reads a regular expression. The empty one selects everything.
func NewFilter(text string) (Filter, error) {
	pattern, err := regexp.Compile(text)
	if err != nil {
		return Filter{}, fmt.Errorf("--filter needs a regular expression, such as 'sieve|nbody': %w", err)
	}
	pattern.Longest()
	return Filter{pattern}, nil
}

// Selects is true for a name that holds a match, with or without its params, and
// for a whole group that is one.
func (f Filter) Selects(benchmark string, params schema.Params, group string) bool {
	title := (&schema.Result{Benchmark: benchmark, Params: params}).Title()
	return f.pattern.MatchString(benchmark) || f.pattern.MatchString(title) || group != "" && f.pattern.FindString(group) == group
}
