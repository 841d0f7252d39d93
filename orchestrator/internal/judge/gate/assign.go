package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/schema"
)

const wildcard, mostNamed = "*", 12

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
	// accepted, if set, raises its limits on a change.
	accepted *float64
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
	results, parentsOf := resultsOf(report, table), parentsIn(report)
	for i := range report.Results {
		c := contender{Result: &report.Results[i]}
		c.runtime, c.earlier = table.Labels(c.Runtime).Runtime, table.Earlier(c.Runtime)
		c.old, c.platform = results[labels.Key{Case: c.Key(), Labels: table.Labels(c.earlier)}], platformOf(report, c.Machine)
		// A shard may hold nothing but new benchmarks.
		c.added, c.parents = (table.HasRevisions() || table.Across == schema.AcrossRevision) && c.old == nil, parentsOf(c.Benchmark)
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

func resultsOf(report *schema.Report, table *labels.Table) map[labels.Key]*schema.Result {
	results := map[labels.Key]*schema.Result{}
	for i := range report.Results {
		results[table.Key(&report.Results[i])] = &report.Results[i]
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
	accept(contenders, f.accepted)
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
			if winner := winners[limit]; winner.Ceiling != nil {
				if limited = true; !c.spared(limit) {
					c.thresholds = append(c.thresholds, winner.index)
				}
			}
		}
	}
	if f.part != nil { // The names were checked against the whole plan.
		return thresholds, problems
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

// spared is true of a limit on a change, where one side has no figure. listUnpaired tells of those.
func (c *contender) spared(limit schema.Limit) bool {
	return metUnchanged(limit) && (c.added || c.repaired() || c.skippedByOne())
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
	titles := phrase.Abridge(distinct(contenders, func(c contender) string { return c.Title() }), mostNamed)
	runtimes := phrase.Abridge(distinct(contenders, func(c contender) string { return c.Runtime }), mostNamed)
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
