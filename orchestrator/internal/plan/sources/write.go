package sources

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

type runtimeEntry struct {
	Adapter string            `yaml:"adapter"`
	Version string            `yaml:"version,omitempty"`
	Args    []string          `yaml:"args,omitempty"`
	Env     map[string]string `yaml:"env,omitempty"`
}

type implementation struct {
	Variant  string `yaml:"variant,omitempty"`
	Source   string `yaml:"source"`
	Function string `yaml:"function"`
	Setup    string `yaml:"setup,omitempty"`
	Reset    string `yaml:"reset,omitempty"`
}

// mapping keeps its keys in order, which decides the baseline and the order of params.
type mapping struct {
	node yaml.Node
	err  error
}

func (m *mapping) MarshalYAML() (any, error) {
	m.node.Kind = yaml.MappingNode
	return &m.node, m.err
}

func (m *mapping) add(key string, value any, style yaml.Style) {
	var keyNode, valueNode yaml.Node
	m.err = errors.Join(m.err, keyNode.Encode(key), valueNode.Encode(value))
	valueNode.Style |= style
	m.node.Content = append(m.node.Content, &keyNode, &valueNode)
}

func write(files []*file, runtimes []*suite.Runtime, params []suite.ParamFlag, named []string) ([]byte, error) {
	var top, columns, benchmark, values mapping
	for _, runtime := range runtimes {
		columns.add(runtime.Name, runtimeEntry{runtime.Via.Name, runtime.Version, runtime.Args, runtime.Env}, yaml.FlowStyle)
	}
	benchmark.add("name", benchmarkName(files, named), 0)
	for _, param := range params {
		values.add(param.Name, param.Values, yaml.FlowStyle)
	}
	if len(params) > 0 {
		benchmark.add("params", &values, yaml.FlowStyle)
	}
	for i, f := range files {
		if slices.IndexFunc(files, f.sharesLanguage) < i {
			continue
		}
		if all := implementationsOf(f, files); len(all) == 1 {
			benchmark.add(f.via.Key, all[0], yaml.FlowStyle)
		} else {
			benchmark.add(f.via.Key, all, 0)
		}
	}
	top.add("version", 1, 0)
	top.add("runtimes", &columns, 0)
	top.add("benchmarks", []*mapping{&benchmark}, 0)
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&top), encoder.Close())
	return text.Bytes(), err
}

func (f *file) sharesLanguage(other *file) bool { return other.via.Key == f.via.Key }

func (f *file) stem() string { return strings.TrimSuffix(path.Base(f.path), path.Ext(f.path)) }

// benchmarkName is that of the one function that is named, else of the first file. Files
// such as old.js and new.js go by the function that they share.
func benchmarkName(files []*file, named []string) string {
	first := files[0]
	function := short(first.chosen[0].Name)
	sameStem := !slices.ContainsFunc(files, func(f *file) bool { return plain(f.stem()) != plain(first.stem()) })
	sameFunction := !slices.ContainsFunc(files, func(f *file) bool { return len(f.chosen) > 1 || !isCalled(f.chosen[0], function) })
	switch {
	case len(named) == 1:
		return strings.ToLower(short(named[0]))
	case sameFunction && !sameStem:
		return strings.ToLower(function)
	}
	return strings.ToLower(cmp.Or(first.stem(), function))
}

// implementationsOf covers every file in the language of one.
func implementationsOf(language *file, files []*file) []implementation {
	var all []implementation
	for _, f := range files {
		if !f.sharesLanguage(language) {
			continue
		}
		for _, function := range f.chosen {
			parts := slices.DeleteFunc([]string{f.label(files), f.functionLabel(function, files)}, func(part string) bool { return part == "" })
			next := implementation{Variant: strings.Join(parts, "."), Source: f.path, Function: function.Name}
			if f.setup != nil {
				next.Setup = f.setup.Name
			}
			if f.reset != nil {
				next.Reset = f.reset.Name
			}
			all = append(all, next)
		}
	}
	return all
}

// label tells a file from the others in its language. It is empty if there are none.
func (f *file) label(files []*file) string {
	label := ""
	for _, other := range files {
		switch {
		case other == f || !other.sharesLanguage(f):
		case other.stem() == f.stem():
			return f.path
		default:
			label = f.stem()
		}
	}
	return label
}

// functionLabel is spelt alike in all files, so that --across runtime pairs namesakes. It
// is empty if no file has several functions.
func (f *file) functionLabel(function adapters.Declared, files []*file) string {
	if !slices.ContainsFunc(files, func(other *file) bool { return len(other.chosen) > 1 }) {
		return ""
	}
	isNamesake := func(other adapters.Declared) bool { return isCalled(other, short(function.Name)) }
	if len(lists.Filter(f.chosen, isNamesake)) > 1 {
		return function.Name
	}
	first := files[slices.IndexFunc(files, func(other *file) bool { return slices.ContainsFunc(other.chosen, isNamesake) })]
	return short(lists.Filter(first.chosen, isNamesake)[0].Name)
}
