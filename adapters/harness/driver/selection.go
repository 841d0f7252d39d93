package driver

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

const maxSuggestions = 8

// Selection holds the keys that say which of a harness's benchmarks are meant,
// and what the suite calls them.
type Selection struct {
	// Benchmark is the harness's name for it, in which {n} stands for the value of
	// the param n. Without it, all that the harness lists are run.
	Benchmark string `yaml:"benchmark"`
	// Names maps the harness's names to those in the report, when all are run.
	Names map[string]string `yaml:"names"`
	// Params maps the harness's names of params to the suite's.
	Params map[string]string `yaml:"params"`

	chosen *Case
}

// Case is one benchmark of a harness, with one combination of params.
type Case struct {
	// ID is how the harness itself selects it.
	ID string
	// Names, which leave out the params, go from the shortest to the fullest.
	Names  []string
	Params schema.Params
	// AnyValue is true if the harness accepts values that it does not list.
	AnyValue bool
	// FullName and Err are as in adapters.Listed.
	FullName string
	Err      error
}

// DottedNames gives the Names of a method such as "org.example.Sieve.run".
func DottedNames(full string) []string {
	parts := strings.Split(full, ".")
	return []string{strings.Join(parts[max(len(parts)-2, 0):], "."), full}
}

func (c *Case) fullName() string { return c.Names[len(c.Names)-1] }

// choice is a case as the suite knows it. An empty name stands for the suite's own.
type choice struct {
	benchmark Case
	name      string
	params    schema.Params
}

func (s *Selection) selection() *Selection { return s }

// Validate checks what the tags cannot.
func (s *Selection) Validate() error {
	if s.Benchmark != "" && len(s.Names) > 0 {
		return errors.New("names is for running all benchmarks; one that is chosen with benchmark takes the name that the suite gives it")
	}
	if slices.Contains(slices.Collect(maps.Values(s.Names)), "") || slices.Contains(slices.Collect(maps.Values(s.Params)), "") {
		return errors.New("each entry of names and params needs a new name, as in {N: n}")
	}
	return nil
}

// expand fills in Benchmark, and returns the params that it did not use.
func (s *Selection) expand(params schema.Params) (name string, unused schema.Params) {
	var replacements []string
	for _, param := range params {
		if placeholder := "{" + param.Name + "}"; strings.Contains(s.Benchmark, placeholder) {
			replacements = append(replacements, placeholder, param.Text)
		} else {
			unused = append(unused, param)
		}
	}
	return strings.NewReplacer(replacements...).Replace(s.Benchmark), unused
}

// choose keeps the cases that have the name and the values of params.
func (s *Selection) choose(all []Case, params schema.Params) ([]choice, error) {
	name, required := s.expand(params)
	named, err := s.named(all, name)
	if err != nil {
		return nil, err
	}
	var choices []choice
	ambiguous, taken := ambiguousNames(all), map[string]Case{}
	for _, benchmark := range named {
		c, fits := s.fit(benchmark, required, params)
		if !fits {
			continue
		}
		if name == "" {
			c.name = s.reportName(benchmark, ambiguous)
		} else if len(named) == 1 && name == benchmark.ID && name != benchmark.fullName() {
			c.params = params // the name has fixed the others
		}
		result := schema.Result{Benchmark: c.name, Params: c.params}
		if first, seen := taken[result.Key()]; !seen {
			taken[result.Key()], choices = benchmark, append(choices, c)
		} else if first.ID != benchmark.ID {
			return nil, fmt.Errorf("%s and %s would share one row; choose one with benchmark, or map them to different names", first.ID, benchmark.ID)
		}
	}
	if len(choices) == 0 {
		return nil, fmt.Errorf("no benchmark has %s; there are %s. If the harness calls a param otherwise, map it with params: {theirs: ours}",
			required, describe(named))
	}
	return choices, nil
}

func (s *Selection) named(all []Case, name string) ([]Case, error) {
	if len(all) == 0 {
		return nil, fmt.Errorf("%w at all", adapters.ErrNoBenchmark)
	}
	for _, wanted := range append(slices.Sorted(maps.Keys(s.Names)), name) {
		if wanted != "" && !slices.ContainsFunc(all, func(c Case) bool { return c.answersTo(wanted) }) {
			return nil, fmt.Errorf("%w %s; there are %s", adapters.ErrNoBenchmark, wanted, describe(all))
		}
	}
	if name == "" {
		return all, nil
	}
	named := slices.DeleteFunc(slices.Clone(all), func(c Case) bool { return !c.answersTo(name) })
	if slices.ContainsFunc(named, func(c Case) bool { return c.fullName() != named[0].fullName() }) {
		return nil, fmt.Errorf("%s could be any of %s; give its full name", name, describe(named))
	}
	return named, nil
}

func (c *Case) answersTo(name string) bool { return name == c.ID || slices.Contains(c.Names, name) }

// fit gives the case the suite's params, followed by those that the suite leaves open.
func (s *Selection) fit(benchmark Case, required, params schema.Params) (c choice, fits bool) {
	c = choice{benchmark: benchmark, params: slices.Clone(params)}
	c.benchmark.Params = slices.Clone(benchmark.Params)
	met := 0
	for i, theirs := range benchmark.Params {
		name := cmp.Or(s.Params[theirs.Name], theirs.Name)
		at := slices.IndexFunc(params, func(p schema.Param) bool { return strings.EqualFold(p.Name, name) })
		switch {
		case at < 0:
			c.params = formats.AddParam(c.params, name, theirs.Text)
			continue
		case benchmark.AnyValue:
			c.benchmark.Params[i].Value = params[at].Value
		case !sameValue(params[at].Value, theirs.Text):
			return c, false
		}
		if slices.ContainsFunc(required, func(p schema.Param) bool { return p.Name == params[at].Name }) {
			met++
		}
	}
	return c, met == len(required)
}

// sameValue knows that harnesses write 0.50 as 0.5 and true as True.
func sameValue(ours schema.Value, theirs string) bool {
	if ours.Type == schema.TypeFloat {
		a, _ := strconv.ParseFloat(ours.Text, 64)
		b, err := strconv.ParseFloat(theirs, 64)
		return err == nil && a == b
	}
	return ours.Text == theirs || ours.Type == schema.TypeBool && strings.EqualFold(ours.Text, theirs)
}

// ambiguousNames are the short names that stand for more than one full name.
func ambiguousNames(all []Case) map[string]bool {
	fullNames, ambiguous := map[string]string{}, map[string]bool{}
	for _, benchmark := range all {
		if first, seen := fullNames[benchmark.Names[0]]; seen && first != benchmark.fullName() {
			ambiguous[benchmark.Names[0]] = true
		}
		fullNames[benchmark.Names[0]] = benchmark.fullName()
	}
	return ambiguous
}

func (s *Selection) reportName(benchmark Case, ambiguous map[string]bool) string {
	for _, name := range slices.Backward(benchmark.Names) {
		if mapped := s.Names[name]; mapped != "" {
			return mapped
		}
	}
	if ambiguous[benchmark.Names[0]] {
		return benchmark.fullName()
	}
	return benchmark.Names[0]
}

func describe(cases []Case) string {
	var titles []string
	for _, benchmark := range cases[:min(len(cases), maxSuggestions)] {
		titles = append(titles, strings.TrimSpace(benchmark.fullName()+" "+benchmark.Params.String()))
	}
	if more := len(cases) - len(titles); more > 0 {
		titles = append(titles, fmt.Sprintf("%d more", more))
	}
	return strings.Join(titles, ", ")
}
