package suite

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

const maxRuntimes = 100

// defaultRuntimes serve a suite that lists none.
var defaultRuntimes = []string{"go", "java", "dotnet", "node"}

// runtimeSet is the runtimes that a suite can use, and the adapters that can supply more.
type runtimeSet struct {
	adapters []*adapters.Adapter
	all      []*Runtime
	// variants and columns hold the variants that benchmarks have named so far, by runtime and by name.
	variants map[*Runtime][]*Runtime
	columns  map[string]*Runtime
	// borrowed is true for today's suite in an earlier tree, which may lack what it names.
	borrowed bool
}

func newRuntimeSet(file *File, catalog []*adapters.Adapter, builtin bool) (*runtimeSet, error) {
	entries, err := file.Runtimes.Entries()
	if err != nil {
		return nil, err
	}
	if len(entries) > maxRuntimes {
		return nil, file.Runtimes.Errorf("%d runtimes are past the limit of %d; split the suite", len(entries), maxRuntimes)
	}
	r := &runtimeSet{adapters: catalog, variants: map[*Runtime][]*Runtime{}, columns: map[string]*Runtime{}}
	for _, entry := range entries {
		runtime, err := r.decodeRuntime(entry)
		if err != nil {
			return nil, err
		}
		runtime.Named = !builtin
		r.all = append(r.all, runtime)
	}
	if len(entries) == 0 {
		r.addDefaults(file.Benchmarks.Items())
	}
	return r, nil
}

func (r *runtimeSet) decodeRuntime(entry yamlfile.Entry) (*Runtime, error) {
	if err := checkName(entry.At, "runtime", entry.Key); err != nil {
		return nil, err
	}
	var keys RuntimeKeys
	if err := entry.Value.Decode(&keys); err != nil {
		return nil, err
	}
	adapter := entry.Key
	if err := keys.Adapter.Decode(&adapter); err != nil {
		return nil, err
	}
	via := r.adapter(adapter)
	switch {
	case via != nil:
	case keys.Adapter.Present():
		return nil, keys.Adapter.Errorf("unknown adapter %q; %s", adapter, r.suggest(adapter, r.adapterNames()))
	default:
		return nil, entry.At.Errorf("the runtime %q needs an adapter key; %s", entry.Key, r.suggest(adapter, r.adapterNames()))
	}
	if err := checkVariables(entry.Value, keys); err != nil {
		return nil, err
	}
	if args := entry.Value.Get("args"); !args.IsList() && len(keys.Args) == 1 && strings.Contains(keys.Args[0], " ") {
		return nil, args.Errorf("args takes a list with one item for each argument, as in [%s]", strings.Join(strings.Fields(keys.Args[0]), ", "))
	}
	// A bare name is looked up on PATH, as a shell would.
	if strings.ContainsAny(keys.Path, `/\`) {
		keys.Path = entry.Value.Resolve(keys.Path)
	}
	return &Runtime{Via: via, Labels: schema.Labels{Runtime: entry.Key}, Runtime: adapters.Runtime{
		Name: entry.Key, Adapter: via.Name, Path: keys.Path, Version: keys.Version,
		Args: keys.Args, Env: keys.Env, Secrets: keys.Secrets,
	}}, nil
}

func checkVariables(at yamlfile.Node, keys RuntimeKeys) error {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(keys.Env)), keys.Secrets) {
		if before, _, assigns := strings.Cut(name, "="); assigns || name == "" {
			return at.Errorf("the variable %q needs a plain name: env takes NAME: value, and secrets takes NAME alone", before)
		}
	}
	for _, name := range keys.Secrets {
		if _, set := keys.Env[name]; set {
			return at.Get("secrets").Errorf("the secret %s is also under env, which the report records; set it in your shell instead", name)
		}
	}
	return nil
}

func checkName(at yamlfile.Node, kind, name string) error {
	if strings.TrimSpace(name) == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return at.Errorf("a %s needs a name that is one line of text, not %q", kind, name)
	}
	return nil
}

// addDefaults adds the default runtimes, and one for each other adapter that a
// benchmark names as a key or among its runtimes.
func (r *runtimeSet) addDefaults(benchmarks []yamlfile.Node) {
	for _, name := range defaultRuntimes {
		r.findOrAdd(name)
	}
	// Faults in a benchmark are reported when it is decoded.
	for _, benchmark := range benchmarks {
		entries, _ := benchmark.Entries()
		for _, entry := range entries {
			r.findOrAdd(entry.Key)
		}
		for _, item := range benchmark.Get("runtimes").Items() {
			name, _ := item.Text()
			r.findOrAdd(name)
		}
	}
}

// findOrAdd returns nil for a name that is neither a runtime nor an adapter.
func (r *runtimeSet) findOrAdd(name string) *Runtime {
	if via := r.adapter(name); via != nil && r.find(name) == nil {
		r.all = append(r.all, &Runtime{Via: via, Labels: schema.Labels{Runtime: name}, Runtime: adapters.Runtime{Name: name, Adapter: name}})
	}
	return r.find(name)
}

func (r *runtimeSet) find(name string) *Runtime {
	return first(r.all, func(runtime *Runtime) bool { return runtime.Name == name })
}

func (r *runtimeSet) adapter(name string) *adapters.Adapter {
	return first(r.adapters, func(adapter *adapters.Adapter) bool { return adapter.Name == name })
}

// adapterFor returns the first adapter that reads an implementation key.
func (r *runtimeSet) adapterFor(key string) *adapters.Adapter {
	return first(r.adapters, func(adapter *adapters.Adapter) bool { return adapter.Key == key })
}

func (r *runtimeSet) adapterNames() []string {
	return lists.Map(r.adapters, func(adapter *adapters.Adapter) string { return adapter.Name })
}

// suggest knows that people write a language, such as csharp, for its runtime.
func (r *runtimeSet) suggest(word string, choices []string) string {
	if adapter := r.adapterFor(word); adapter != nil && slices.Contains(choices, adapter.Name) {
		word = adapter.Name
	}
	return phrase.Suggest(word, choices)
}

func namesOf(runtimes []*Runtime) []string {
	return lists.Map(runtimes, func(runtime *Runtime) string { return runtime.Name })
}

func first[T any](items []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return nil
}

// union keeps the order of first appearance.
func union(names ...[]string) []string { return lists.Distinct(names...) }
