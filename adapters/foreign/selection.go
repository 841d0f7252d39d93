package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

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

	chosen *Entry
}

// Entry is one benchmark of a harness, with one combination of params.
type Entry struct {
	// ID is how the harness itself selects it.
	ID string
	// Names, which leave out the params, go from the shortest to the fullest.
	Names  []string
	Params schema.Params
	// AnyValue is true if the harness accepts values that it does not list.
	AnyValue bool
}

// DottedNames gives the Names of a method such as "org.example.Sieve.run".
func DottedNames(full string) []string {
	parts := strings.Split(full, ".")
	return []string{strings.Join(parts[max(len(parts)-2, 0):], "."), full}
}

func (e *Entry) fullName() string { return e.Names[len(e.Names)-1] }

// choice is an entry as the suite knows it. An empty name stands for the suite's own.
type choice struct {
	entry  Entry
	name   string
	params schema.Params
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

// choose keeps the entries that have the name and the values of params.
func (s *Selection) choose(all []Entry, params schema.Params) ([]choice, error) {
	name, required := s.expand(params)
	named, err := s.named(all, name)
	if err != nil {
		return nil, err
	}
	var choices []choice
	ambiguous, taken := ambiguousNames(all), map[string]Entry{}
	for _, entry := range named {
		c, fits := s.fit(entry, required, params)
		if !fits {
			continue
		}
		if name == "" {
			c.name = s.reportName(entry, ambiguous)
		} else if len(named) == 1 && name == entry.ID && name != entry.fullName() {
			c.params = params // the name has fixed the others
		}
		result := schema.Result{Benchmark: c.name, Params: c.params}
		if first, seen := taken[result.Key()]; !seen {
			taken[result.Key()], choices = entry, append(choices, c)
		} else if first.ID != entry.ID {
			return nil, fmt.Errorf("%s and %s would share one row; choose one with benchmark, or map them to different names", first.ID, entry.ID)
		}
	}
	if len(choices) == 0 {
		return nil, fmt.Errorf("no benchmark has %s; there are %s. If the harness calls a param otherwise, map it with params: {theirs: ours}",
			required, describe(named))
	}
	return choices, nil
}

func (s *Selection) named(all []Entry, name string) ([]Entry, error) {
	if len(all) == 0 {
		return nil, errors.New("the harness lists no benchmarks")
	}
	for _, wanted := range append(slices.Sorted(maps.Keys(s.Names)), name) {
		if wanted != "" && !slices.ContainsFunc(all, func(e Entry) bool { return e.answersTo(wanted) }) {
			return nil, fmt.Errorf("the harness has no benchmark %s; there are %s", wanted, describe(all))
		}
	}
	if name == "" {
		return all, nil
	}
	named := slices.DeleteFunc(slices.Clone(all), func(e Entry) bool { return !e.answersTo(name) })
	if slices.ContainsFunc(named, func(e Entry) bool { return e.fullName() != named[0].fullName() }) {
		return nil, fmt.Errorf("%s could be any of %s; give its full name", name, describe(named))
	}
	return named, nil
}

func (e *Entry) answersTo(name string) bool { return name == e.ID || slices.Contains(e.Names, name) }

// fit gives the entry the suite's params, followed by those that the suite leaves open.
func (s *Selection) fit(entry Entry, required, params schema.Params) (c choice, fits bool) {
	c = choice{entry: entry, params: slices.Clone(params)}
	c.entry.Params = slices.Clone(entry.Params)
	met := 0
	for i, theirs := range entry.Params {
		name := cmp.Or(s.Params[theirs.Name], theirs.Name)
		at := slices.IndexFunc(params, func(p schema.Param) bool { return strings.EqualFold(p.Name, name) })
		switch {
		case at < 0:
			c.params = AddParam(c.params, name, theirs.Text)
			continue
		case entry.AnyValue:
			c.entry.Params[i].Value = params[at].Value
		case !sameValue(params[at].Value, theirs.Text):
			return c, false
		}
		if indexOf(required, params[at].Name) >= 0 {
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
func ambiguousNames(all []Entry) map[string]bool {
	fullNames, ambiguous := map[string]string{}, map[string]bool{}
	for _, entry := range all {
		if first, seen := fullNames[entry.Names[0]]; seen && first != entry.fullName() {
			ambiguous[entry.Names[0]] = true
		}
		fullNames[entry.Names[0]] = entry.fullName()
	}
	return ambiguous
}

func (s *Selection) reportName(entry Entry, ambiguous map[string]bool) string {
	for _, name := range slices.Backward(entry.Names) {
		if mapped := s.Names[name]; mapped != "" {
			return mapped
		}
	}
	if ambiguous[entry.Names[0]] {
		return entry.fullName()
	}
	return entry.Names[0]
}

func describe(entries []Entry) string {
	var titles []string
	for _, entry := range entries[:min(len(entries), maxSuggestions)] {
		titles = append(titles, strings.TrimSpace(entry.fullName()+" "+entry.Params.String()))
	}
	if more := len(entries) - len(titles); more > 0 {
		titles = append(titles, fmt.Sprintf("%d more", more))
	}
	return strings.Join(titles, ", ")
}
