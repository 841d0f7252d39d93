package suite

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/schema"
)

// Filter selects benchmarks, in a plan or in a saved report.
type Filter struct {
	pattern *regexp.Regexp
	program *syntax.Prog
	// excluded is nil if nothing is.
	excluded *regexp.Regexp
}

// NewFilter reads two regular expressions: what to select, and what to leave out of that.
// If empty, they select everything and leave out nothing.
func NewFilter(text, exclude string) (Filter, error) {
	pattern, err := regexp.Compile(text)
	if err != nil {
		return Filter{}, fmt.Errorf("--filter needs a regular expression, such as 'sieve|nbody': %w", err)
	}
	pattern.Longest()
	parsed, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return Filter{}, err
	}
	f := Filter{pattern: pattern}
	if exclude != "" {
		if f.excluded, err = regexp.Compile(exclude); err != nil {
			return Filter{}, fmt.Errorf("--exclude needs a regular expression, such as 'Slow|Huge': %w", err)
		}
		f.excluded.Longest()
	}
	f.program, err = syntax.Compile(parsed.Simplify())
	return f, err
}

// Selects is true for a benchmark that the filter matches, unless it is excluded.
func (f Filter) Selects(benchmark string, params schema.Params, group string) bool {
	return matches(f.pattern, benchmark, params, group) && !f.Excludes(benchmark, params, group)
}

// Excludes is true for a benchmark that is left out whatever else selects it.
func (f Filter) Excludes(benchmark string, params schema.Params, group string) bool {
	return f.excluded != nil && matches(f.excluded, benchmark, params, group)
}

// matches is true for a name that holds a match, with or without its params, for the
// sub-benchmarks of such a name, and for a whole group that is a match.
func matches(pattern *regexp.Regexp, benchmark string, params schema.Params, group string) bool {
	for i, letter := range benchmark {
		if letter == '/' && pattern.MatchString(benchmark[:i]) {
			return true
		}
	}
	title := (&schema.Result{Benchmark: benchmark, Params: params}).Title()
	return pattern.MatchString(benchmark) || pattern.MatchString(title) || group != "" && pattern.FindString(group) == group
}

// All is true if there is no filter.
func (f Filter) All() bool { return f.pattern.String() == "" && f.excluded == nil }

// NoMatch is the error for a filter that selects none of the names.
func (f Filter) NoMatch(names []string) error {
	if f.excluded != nil {
		return fmt.Errorf("no benchmark is left by --filter %q and --exclude %q", f.pattern, f.excluded)
	}
	return fmt.Errorf("no benchmark matches the filter %q; %s", f.pattern, phrase.Suggest(f.pattern.String(), slices.Compact(names)))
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
