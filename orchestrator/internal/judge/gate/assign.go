package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

const wildcard = "*"

// contender is a result, measured or only planned, that thresholds can reach.
type contender struct {
	*schema.Result
	// runtime is that label, which covers all its variants.
	runtime string
	// earlier names the runtime with this one's earlier revision, if there is one.
	earlier string
	// old is the result of that revision, if it has one.
	old *schema.Result
	// added is true if the report has earlier code, but none of this.
	added bool
	// parents are the names that cover it as a sub-benchmark.
	parents []string
	// platform is empty when the report does not say.
	platform string
	// thresholds indexes the winner for each limit that has a ceiling.
	thresholds []int
}

// contendersOf leaves out earlier revisions, which are there only to be compared with.
func contendersOf(report *schema.Report) []contender {
	table := labels.Of(report)
	var contenders []contender
	results, parentsOf := resultsOf(report), parentsIn(report)
	for i := range report.Results {
		c := contender{Result: &report.Results[i]}
		c.runtime, c.earlier = table.Labels(c.Runtime).Runtime, table.Earlier(c.Runtime)
		c.old, c.platform = results[[2]string{c.Key(), c.earlier}], platformOf(report, c.Machine)
		c.added, c.parents = table.HasRevisions() && c.old == nil, parentsOf(c.Benchmark)
		if !table.IsEarlier(c.Runtime) {
			contenders = append(contenders, c)
		}
	}
	return contenders
}

// parentsIn gives "a" and "a/b" for "a/b/c", but no name that is a benchmark's own.
func parentsIn(report *schema.Report) func(benchmark string) []string {
	own := map[string]bool{}
	for i := range report.Results {
		own[report.Results[i].Benchmark] = true
	}
	return func(benchmark string) (parents []string) {
		for i, letter := range benchmark {
			if letter == '/' && !own[benchmark[:i]] {
				parents = append(parents, benchmark[:i])
			}
		}
		return parents
	}
}

// resultsOf indexes results by key and runtime.
func resultsOf(report *schema.Report) map[[2]string]*schema.Result {
	results := map[[2]string]*schema.Result{}
	for i := range report.Results {
		results[[2]string{report.Results[i].Key(), report.Results[i].Runtime}] = &report.Results[i]
	}
	return results
}

func platformOf(report *schema.Report, machine int) string {
	if machine < 0 || machine >= len(report.Machines) || report.Machines[machine].OS == "" || report.Machines[machine].Arch == "" {
		return ""
	}
	return report.Machines[machine].OS + "/" + report.Machines[machine].Arch
}

// assign gives each contender its winners among the thresholds that it returns.
func (f *File) assign(contenders []contender) ([]located, []error) {
	thresholds, problems := f.forPlatforms(contenders)
	// Only thresholds that start with a benchmark's first word can reach it.
	byWord := map[string][]int{}
	for i, threshold := range thresholds {
		word := firstWord(threshold.Benchmark)
		byWord[word] = append(byWord[word], i)
	}
	used := make([]bool, len(thresholds))
	limited := false
	for i := range contenders {
		c := &contenders[i]
		winners := map[schema.Limit]claim{}
		var candidates []int
		for _, word := range distinct(c.names(), firstWord) {
			candidates = append(candidates, byWord[word]...)
		}
		for _, index := range candidates {
			next, ok := c.claim(thresholds[index].Threshold)
			if !ok {
				continue
			}
			used[index], next.index = true, index
			if best, taken := winners[next.Limit]; !taken || next.beats(best) {
				winners[next.Limit] = next
			}
		}
		for _, limit := range schema.Limits() {
			if winner := winners[limit]; winner.Ceiling != nil && !c.spared(winner.Threshold) {
				c.thresholds, limited = append(c.thresholds, winner.index), true
			}
		}
	}
	problems = append(problems, unmatched(thresholds, used, contenders)...)
	if !limited && len(problems) == 0 {
		problems = append(problems, fmt.Errorf("%s sets no limit on anything that is measured; add one", f.name))
	}
	return thresholds, problems
}

// names are those that reach it, from the widest to its own.
func (c *contender) names() []string {
	return slices.Concat([]string{wildcard}, c.parents, []string{c.Benchmark})
}

// spared is true for the slowdown of an added benchmark, unless it is named in full.
func (c *contender) spared(threshold schema.Threshold) bool {
	return c.added && threshold.Limit == schema.LimitSlowdown && threshold.Benchmark != c.Title()
}

// forPlatforms picks the thresholds that concern the contenders' platforms.
func (f *File) forPlatforms(contenders []contender) (thresholds []located, problems []error) {
	sections := distinct(f.thresholds, func(t located) string { return t.Platform })
	platforms := distinct(contenders, func(c contender) string { return c.platform })
	for _, platform := range platforms {
		switch {
		case platform == "" && !slices.Equal(sections, []string{wildcard}):
			problems = append(problems, fmt.Errorf(`the report does not name its platform, so %s may hold only a "*" section`, f.name))
		case !slices.Contains(sections, platform) && !slices.Contains(sections, wildcard):
			problems = append(problems, fmt.Errorf(`%s has no section for %s, only for %s; add one, or one for "*"`, f.name, platform, strings.Join(sections, ", ")))
		}
	}
	for _, threshold := range f.thresholds {
		if threshold.Platform == wildcard || slices.Contains(platforms, threshold.Platform) {
			thresholds = append(thresholds, threshold)
		}
	}
	return thresholds, problems
}

// unmatched reports each name in the file that reached no contender, once.
func unmatched(thresholds []located, used []bool, contenders []contender) []error {
	var problems []error
	reported := map[[3]string]bool{}
	titles := abridge(distinct(contenders, func(c contender) string { return c.Title() }))
	runtimes := abridge(distinct(contenders, func(c contender) string { return c.Runtime }))
	for i, threshold := range thresholds {
		name := [3]string{threshold.Platform, threshold.Benchmark, threshold.Runtime}
		if used[i] || reported[name] {
			continue
		}
		reported[name] = true
		if threshold.Runtime == "" {
			problems = append(problems, threshold.section.Errorf("%q matches no benchmark; there are: %s", threshold.Benchmark, titles))
		} else {
			problems = append(problems, threshold.section.Errorf("%q on the runtime %q matches nothing; the benchmarks are: %s; the runtimes are: %s", threshold.Benchmark, threshold.Runtime, titles, runtimes))
		}
	}
	return problems
}

// claim is a threshold that reaches a contender.
type claim struct {
	schema.Threshold
	index int
	// narrowness counts the levels of the name, and the params, runtimes and platforms that it gives.
	narrowness [4]int
}

func (c *contender) claim(threshold schema.Threshold) (claim, bool) {
	if !slices.Contains([]string{"", c.runtime, c.Runtime}, threshold.Runtime) || threshold.Platform != wildcard && threshold.Platform != c.platform {
		return claim{}, false
	}
	for level, name := range slices.Backward(c.names()) {
		rest, named := strings.CutPrefix(threshold.Benchmark, name)
		if params, ok := countParams(rest, c.Params); named && ok {
			narrowness := [4]int{level, params, count(threshold.Runtime != "") + count(threshold.Runtime == c.Runtime), count(threshold.Platform != wildcard)}
			return claim{Threshold: threshold, narrowness: narrowness}, true
		}
	}
	return claim{}, false
}

// countParams reads text such as " a=1 b=2", which must hold only pairs that are
// among params. It does not split on spaces, because a value can hold them.
func countParams(text string, params schema.Params) (int, bool) {
	found := 0
	for text != "" {
		length := 0
		for _, param := range params {
			pair := " " + param.Name + "=" + param.Text
			if text == pair || strings.HasPrefix(text, pair+" ") {
				length = max(length, len(pair))
			}
		}
		if length == 0 {
			return 0, false
		}
		text, found = text[length:], found+1
	}
	return found, true
}

func (c claim) beats(other claim) bool {
	if order := slices.Compare(c.narrowness[:], other.narrowness[:]); order != 0 {
		return order > 0
	}
	return c.Ceiling != nil && (other.Ceiling == nil || *c.Ceiling < *other.Ceiling)
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
