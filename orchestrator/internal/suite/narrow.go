package suite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/yamlfile"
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
	if err := p.keepMatching(options.Filter); err != nil {
		return err
	}
	if err := p.keepRuntimes(chosen); err != nil {
		return err
	}
	p.Runtimes = p.usedRuntimes()
	if names := namesOf(p.Runtimes); !slices.Contains(names, p.Baseline) {
		p.Baseline = names[0]
	}
	if options.Baseline == "" {
		return nil
	}
	outline := p.Outline()
	if labels.SetBaseline(outline, options.Baseline) != nil {
		return fmt.Errorf("the baseline %q is not among the runtimes to measure; %s", options.Baseline, yamlfile.Suggest(options.Baseline, namesOf(p.Runtimes)))
	}
	p.Baseline = outline.Baseline
	p.Runtimes[slices.Index(namesOf(p.Runtimes), p.Baseline)].Named = true
	return nil
}

func (p *Plan) keepMatching(text string) error {
	filter, err := NewFilter(text)
	if err != nil {
		return err
	}
	var names []string
	for _, c := range p.Cases {
		names = append(names, c.Benchmark)
	}
	p.Cases = slices.DeleteFunc(p.Cases, func(c Case) bool { return !filter.Selects(c.Benchmark, c.Params, c.Group) })
	if len(p.Cases) == 0 {
		return fmt.Errorf("no benchmark matches the filter %q; %s", text, yamlfile.Suggest(text, slices.Compact(names)))
	}
	return nil
}

func (p *Plan) keepRuntimes(chosen []string) error {
	if len(chosen) == 0 {
		return nil
	}
	table, used := labels.Of(p.Outline()), namesOf(p.usedRuntimes())
	for _, name := range chosen {
		if slices.ContainsFunc(used, func(runtime string) bool { return table.Names(name, runtime) }) {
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
	p.Cases = slices.DeleteFunc(p.Cases, func(c Case) bool { return len(c.Contenders) == 0 })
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
