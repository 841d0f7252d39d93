package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
)

// baselineOf returns the baseline that the suite names, if it names one.
func (p *Plan) baselineOf(file *File, runtimes *runtimeSet) (string, error) {
	var name string
	if err := file.Baseline.Decode(&name); err != nil || name == "" {
		return "", err
	}
	used := p.usedRuntimes()
	outline := (&Plan{Runtimes: used}).Outline()
	if labels.SetBaseline(outline, name) != nil {
		return "", file.Baseline.Errorf("the baseline %q is not a runtime with a benchmark in this suite; %s", name, runtimes.suggest(name, namesOf(used)))
	}
	return outline.Baseline, nil
}

// narrow leaves what the options select. With no runtime chosen, all stay.
func (p *Plan) narrow(chosen []string, options Options) error {
	if names := p.keepMatching(); len(p.Cases) == 0 && !options.Earlier {
		return p.Filter.NoMatch(names)
	}
	if err := p.keepRuntimes(chosen); err != nil {
		return err
	}
	if err := cmp.Or(p.multiplyByThreads(options), p.checkConcurrency()); err != nil {
		return err
	}
	p.Prune()
	if options.Baseline == "" || options.Earlier {
		return nil
	}
	outline := p.Outline()
	if labels.SetBaseline(outline, options.Baseline) != nil {
		err := fmt.Errorf("the baseline %q is not among the runtimes to measure; %s", options.Baseline, phrase.Suggest(options.Baseline, namesOf(p.Runtimes)))
		return CorrectToNearest(err, options.Baseline, options.Baseline, namesOf(p.Runtimes))
	}
	p.Baseline = outline.Baseline
	p.Runtimes[slices.Index(namesOf(p.Runtimes), p.Baseline)].Named = true
	return nil
}

// keepMatching leaves the benchmarks that the filter selects, and the implementations
// that may yet list one. It returns the names that there were.
func (p *Plan) keepMatching() (names []string) {
	selects := func(c Case) bool { return p.Filter.Selects(c.Benchmark, c.Params, c.Group) }
	// A pinned benchmark has the suite's name, and can only gain params or sub-benchmarks.
	// It is not worth a build to look at those if the filter has found its mark.
	found := slices.ContainsFunc(p.Cases, selects)
	for i, c := range p.Cases {
		names = append(names, c.Benchmark)
		if !selects(c) {
			p.Cases[i].Contenders = slices.DeleteFunc(c.Contenders, func(contender Contender) bool {
				return !contender.Lists() || contender.Pinned && found || !p.Discovered && p.Filter.Excludes(c.Benchmark, c.Params, c.Group)
			})
		}
	}
	p.Cases = slices.DeleteFunc(p.Cases, func(c Case) bool { return len(c.Contenders) == 0 })
	return names
}

// Prune drops the cases and runtimes that have no contender left, and passes on the
// role of a baseline that has gone.
func (p *Plan) Prune() {
	p.Cases = slices.DeleteFunc(p.Cases, func(c Case) bool { return len(c.Contenders) == 0 })
	p.Runtimes = p.usedRuntimes()
	today := first(p.Runtimes, func(runtime *Runtime) bool { return runtime.Labels.Revision == "" })
	if names := namesOf(p.Runtimes); len(names) > 0 && !slices.Contains(names, p.Baseline) {
		p.Baseline = cmp.Or(today, p.Runtimes[0]).Name
	}
}

func (p *Plan) keepRuntimes(chosen []string) error {
	if len(chosen) == 0 {
		return nil
	}
	table, used := labels.Of(p.Outline()), namesOf(p.usedRuntimes())
	for _, name := range chosen {
		if p.Options.Earlier || slices.ContainsFunc(used, func(runtime string) bool { return table.Names(name, runtime) }) {
			continue
		}
		needs := ""
		if i := slices.Index(namesOf(p.Runtimes), name); i >= 0 {
			needs = fmt.Sprintf(", which needs a %s key", p.Runtimes[i].Via.Key)
		}
		return fmt.Errorf("none of these benchmarks runs on %s%s; they run on %s", name, needs, strings.Join(used, ", "))
	}
	for i, c := range p.Cases {
		p.Cases[i].Contenders = slices.DeleteFunc(c.Contenders, func(contender Contender) bool {
			return !slices.ContainsFunc(chosen, func(name string) bool { return table.Names(name, contender.Runtime.Name) })
		})
	}
	return nil
}

// usedRuntimes returns those that have a contender.
func (p *Plan) usedRuntimes() []*Runtime {
	used := map[*Runtime]bool{}
	for _, c := range p.Cases {
		for _, contender := range c.Contenders {
			used[contender.Runtime] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(p.Runtimes), func(runtime *Runtime) bool { return !used[runtime] })
}
