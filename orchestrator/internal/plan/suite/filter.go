package suite

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

// Filter selects benchmarks, in a plan or in a saved report.
type Filter struct {
	pattern *regexp.Regexp
	program *syntax.Prog
}

// NewFilter reads a regular expression. The empty one selects everything.
func NewFilter(text string) (Filter, error) {
	pattern, err := regexp.Compile(text)
	if err != nil {
		return Filter{}, fmt.Errorf("--filter needs a regular expression, such as 'sieve|nbody': %w", err)
	}
	pattern.Longest()
	parsed, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return Filter{}, err
	}
	program, err := syntax.Compile(parsed.Simplify())
	return Filter{pattern, program}, err
}

// Selects is true for a name that holds a match, with or without its params, for the
// sub-benchmarks of such a name, and for a whole group that is a match.
func (f Filter) Selects(benchmark string, params schema.Params, group string) bool {
	for i, letter := range benchmark {
		if letter == '/' && f.pattern.MatchString(benchmark[:i]) {
			return true
		}
	}
	title := (&schema.Result{Benchmark: benchmark, Params: params}).Title()
	return f.pattern.MatchString(benchmark) || f.pattern.MatchString(title) || group != "" && f.pattern.FindString(group) == group
}

// All is true if there is no filter.
func (f Filter) All() bool { return f.pattern.String() == "" }

// NoMatch is the error for a filter that selects none of the names.
func (f Filter) NoMatch(names []string) error {
	return fmt.Errorf("no benchmark matches the filter %q; %s", f.pattern, yamlfile.Suggest(f.pattern.String(), slices.Compact(names)))
}

// MaySelectLonger is false only if no longer text that begins with prefix holds a
// match. That can be known of a pattern that begins with ^.
func (f Filter) MaySelectLonger(prefix string) bool {
	if f.program.StartCond()&syntax.EmptyBeginText == 0 {
		return true
	}
	type state struct{ instruction, at int }
	letters, seen := []rune(prefix), map[state]bool{}
	var survives func(instruction, at int) bool
	survives = func(instruction, at int) bool {
		if seen[state{instruction, at}] {
			return false
		}
		seen[state{instruction, at}] = true
		switch next := &f.program.Inst[instruction]; next.Op {
		case syntax.InstMatch:
			return true
		case syntax.InstFail:
			return false
		case syntax.InstAlt, syntax.InstAltMatch:
			return survives(int(next.Out), at) || survives(int(next.Arg), at)
		case syntax.InstEmptyWidth:
			return syntax.EmptyOp(next.Arg)&syntax.EmptyEndText == 0 && survives(int(next.Out), at)
		case syntax.InstCapture, syntax.InstNop:
			return survives(int(next.Out), at)
		default:
			return at == len(letters) || next.MatchRune(letters[at]) && survives(int(next.Out), at+1)
		}
	}
	return survives(f.program.Start, 0)
}
