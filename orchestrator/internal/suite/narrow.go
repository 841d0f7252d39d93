package suite

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/yamlfile"
)

// baselineOf returns the baseline that the suite names, if it names one.
func (p *Plan) baselineOf(file *File, roster *roster) (string, error) {
	var name string
	if err := file.Baseline.Decode(&name); err != nil || name == "" {
		return "", err
	}
	if used := namesOf(p.usedRuntimes()); !slices.Contains(used, name) {
		return "", file.Baseline.Errorf("the baseline %q is not a runtime with a benchmark in this suite; %s", name, roster.suggest(name, used))
	}
	return name, nil
}

// narrow leaves what the options select. With no runtime chosen, all stay.
func (p *Plan) narrow(chosen []*Runtime, options Options) error {
	if err := p.keepMatching(options.Filter); err != nil {
		return err
	}
	if err := p.keepRuntimes(chosen); err != nil {
		return err
	}
	p.Runtimes = p.usedRuntimes()
	names := namesOf(p.Runtimes)
	switch i := slices.Index(names, options.Baseline); {
	case i >= 0:
		p.Baseline, p.Runtimes[i].Named = options.Baseline, true
	case options.Baseline != "":
		return fmt.Errorf("the baseline %q is not among the runtimes to measure; %s", options.Baseline, yamlfile.Suggest(options.Baseline, names))
	case !slices.Contains(names, p.Baseline):
		p.Baseline = names[0]
	}
	return nil
}

// keepMatching keeps the cases whose name, with or without params, holds a
// match, and those whose whole group is one.
func (p *Plan) keepMatching(filter string) error {
	pattern, err := regexp.Compile(filter)
	if err != nil {
		return fmt.Errorf("--filter needs a regular expression, such as 'sieve|nbody': %w", err)
	}
	pattern.Longest()
	var names []string
	for _, c := range p.Cases {
		names = append(names, c.Benchmark)
	}
	p.Cases = slices.DeleteFunc(p.Cases, func(c Case) bool {
		inGroup := c.Group != "" && pattern.FindString(c.Group) == c.Group
		return !pattern.MatchString(c.Benchmark) && !pattern.MatchString(c.Title()) && !inGroup
	})
	if len(p.Cases) == 0 {
		return fmt.Errorf("no benchmark matches the filter %q; %s", filter, yamlfile.Suggest(filter, slices.Compact(names)))
	}
	return nil
}

func (p *Plan) keepRuntimes(chosen []*Runtime) error {
	if len(chosen) == 0 {
		return nil
	}
	used := p.usedRuntimes()
	for _, runtime := range chosen {
		if !slices.Contains(used, runtime) {
			return fmt.Errorf("none of these benchmarks runs on %s, which needs a %s key; they run on %s", runtime.Name, runtime.Via.Key, strings.Join(namesOf(used), ", "))
		}
	}
	for i, c := range p.Cases {
		p.Cases[i].Contenders = slices.DeleteFunc(c.Contenders, func(contender Contender) bool { return !slices.Contains(chosen, contender.Runtime) })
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
