package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
)

// maxThreads is above the cores of any one machine.
const maxThreads = 1024

// parseCounts reads counts such as "1,2,4", and sorts them.
func parseCounts(texts []string, what string) ([]int, error) {
	var counts []int
	for _, word := range strings.FieldsFunc(strings.Join(texts, ","), func(r rune) bool { return r == ',' || r == ';' || r == ' ' }) {
		count, err := strconv.Atoi(word)
		if err != nil || count < 1 || count > maxThreads {
			return nil, fmt.Errorf("%q is no number of %s; give whole numbers from 1 to %d, as in 1,2,4", word, what, maxThreads)
		}
		counts = append(counts, count)
	}
	if len(texts) > 0 && len(counts) == 0 {
		return nil, fmt.Errorf("it names no number of %s; give some, as in 1,2,4", what)
	}
	slices.Sort(counts)
	return slices.Compact(counts), nil
}

// threadsOf reads a benchmark's threads: one count, or a list.
func threadsOf(node yamlfile.Node) ([]int, error) {
	if !node.Present() {
		return nil, nil
	}
	var texts []string
	if err := node.Decode(&texts); err != nil {
		return nil, err
	}
	counts, err := parseCounts(append(texts, ""), "threads")
	if err != nil {
		return nil, node.Errorf("threads: %v", err)
	}
	return counts, nil
}

// multiplyByThreads gives each contender a twin for each of its case's thread counts, in a column of its own.
func (p *Plan) multiplyByThreads(options Options) error {
	flagged, err := parseCounts(options.Threads, "threads")
	if err != nil {
		return fmt.Errorf("--threads: %w", err)
	}
	twins, total := map[*Runtime][]*Runtime{}, 0
	for i := range p.Cases {
		c := &p.Cases[i]
		if flagged != nil {
			c.threads = flagged
		}
		if c.threads == nil {
			continue
		}
		if total += len(c.threads) * len(c.Contenders); total > maxContenders {
			return fmt.Errorf("with its thread counts, the suite is past the limit of %d contenders; use fewer, or --filter", maxContenders)
		}
		var multiplied []Contender
		for _, contender := range c.Contenders {
			if contender.Lists() {
				return fmt.Errorf("only a plain function can be called from several threads; benchmarks for %s start their own, as with b.RunParallel or @Threads", contender.Runtime.Via.Name)
			}
			for _, count := range c.threads {
				twin := contender
				twin.Runtime, twin.sharedState = withThreads(twins, contender.Runtime, count), c.sharedState || options.SharedState
				multiplied = append(multiplied, twin)
			}
		}
		c.Contenders = multiplied
	}
	if total == 0 && options.SharedState && !options.Earlier {
		return fmt.Errorf("--shared-state needs --threads, as in --threads 1,2,4")
	}
	p.addTwins(twins)
	return nil
}

// withThreads returns the column of a runtime's thread count, which all benchmarks share.
func withThreads(twins map[*Runtime][]*Runtime, runtime *Runtime, count int) *Runtime {
	if twin := first(twins[runtime], func(twin *Runtime) bool { return twin.Labels.Threads == count }); twin != nil {
		return twin
	}
	twin := *runtime
	twin.Labels.Threads = count
	twin.Name = labels.Spell(twin.Labels)
	twins[runtime] = append(twins[runtime], &twin)
	return &twin
}

func (p *Plan) addTwins(twins map[*Runtime][]*Runtime) {
	var columns []*Runtime
	for _, runtime := range p.Runtimes {
		own := slices.SortedFunc(slices.Values(twins[runtime]), func(a, b *Runtime) int { return cmp.Compare(a.Labels.Threads, b.Labels.Threads) })
		if columns = append(append(columns, runtime), own...); runtime.Name == p.Baseline && len(own) > 0 {
			p.Baseline = own[0].Name
		}
	}
	p.Runtimes = columns
}
