package suite

import (
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/service"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/yamlfile"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// maxContenders limits benchmarks × params × runtimes.
	maxContenders    = 50_000
	defaultTolerance = 1e-9
)

// benchmarkKeys are the keys of BenchmarkKeys, which cannot hold an implementation.
var benchmarkKeys = []string{"name", "group", "params", "expect", "check", "tolerance", "runtimes", "shared_state"}

func casesOf(file *File, runtimes *runtimeSet, flags []ParamFlag) ([]Case, error) {
	var cases []Case
	seen := map[string]bool{}
	room := maxContenders
	implementationKeys := runtimes.implementationKeys()
	for _, item := range file.Benchmarks.Items() {
		if !item.Present() {
			return nil, item.Errorf("benchmarks has an empty item; remove it")
		}
		keys, err := decodeBenchmark(item, implementationKeys)
		if err != nil {
			return nil, err
		}
		contenders, err := runtimes.contenders(item, keys)
		if err != nil {
			return nil, err
		}
		if runtimes.find("threads") != nil {
			keys.Threads = yamlfile.Node{} // The key holds that runtime's implementation.
		}
		more, err := multiply(item, keys, contenders, flags, &room)
		if err != nil {
			return nil, err
		}
		if err := runtimes.addTraffic(more, item, keys); err != nil {
			return nil, err
		}
		for _, c := range more {
			result := schema.Result{Benchmark: c.Benchmark, Params: c.Params}
			if seen[result.Key()] {
				return nil, item.Errorf("%q appears twice; rename one benchmark, or remove the repeated value from its params", result.Title())
			}
			seen[result.Key()] = true
		}
		cases = append(cases, more...)
	}
	return cases, nil
}

func decodeBenchmark(item yamlfile.Node, implementationKeys []string) (*BenchmarkKeys, error) {
	keys := &BenchmarkKeys{Check: true, Tolerance: defaultTolerance}
	if err := item.Decode(keys, implementationKeys...); err != nil {
		return nil, err
	}
	if keys.Tolerance < 0 || keys.Tolerance >= 1 {
		return nil, item.Get("tolerance").Errorf("tolerance is a fraction from 0 to below 1, such as 1e-6, not %v", keys.Tolerance)
	}
	if !keys.Check && keys.Expect.Present() {
		return nil, keys.Expect.Errorf("expect would go unchecked beside check: false; remove one of the two")
	}
	if keys.Group != "" {
		if err := checkName(item.Get("group"), "group", keys.Group); err != nil {
			return nil, err
		}
	}
	return keys, checkName(item.Get("name"), "benchmark", keys.Name)
}

// multiply makes a case of each combination of params, and takes their
// contenders out of the room that is left in the plan.
func multiply(item yamlfile.Node, keys *BenchmarkKeys, contenders []Contender, flags []ParamFlag, room *int) ([]Case, error) {
	axes, err := axesOf(keys.Params)
	if err != nil {
		return nil, err
	}
	wanted := withRate(withFlags(axes, flags), flags, contenders)
	if *room -= max(sizeOf(axes, len(contenders)), sizeOf(wanted, len(contenders))); *room < 0 {
		return nil, item.Errorf("%s takes the suite past the limit of %d contenders (benchmarks × params × runtimes); use fewer params, or split the suite", keys.Name, maxContenders)
	}
	threads, err := threadsOf(keys.Threads)
	if err != nil {
		return nil, err
	}
	written := Combine(axes)
	values, err := expectations(keys.Expect, written)
	if err != nil {
		return nil, err
	}
	// What a suite expects holds only for the params that it lists.
	keyOf := func(params schema.Params) string { return (&schema.Result{Params: params}).Key() }
	expected := map[string]*schema.Value{}
	for i, params := range written {
		expected[keyOf(params)] = values[i]
	}
	combinations := Combine(wanted)
	cases := make([]Case, len(combinations))
	for i, params := range combinations {
		cases[i] = Case{
			Benchmark: keys.Name, Group: keys.Group, Params: params, Expect: expected[keyOf(params)],
			Check: keys.Check, Tolerance: keys.Tolerance, Contenders: slices.Clone(contenders),
			threads: threads, sharedState: keys.SharedState,
		}
	}
	return cases, nil
}

func sizeOf(axes [][]schema.Param, contenders int) int {
	size := contenders
	for _, axis := range axes {
		size = min(size*len(axis), maxContenders+1)
	}
	return size
}

// implementationKeys lists where a benchmark may hold an implementation.
func (r *runtimeSet) implementationKeys() []string {
	keys := make([]string, len(r.adapters))
	for i, adapter := range r.adapters {
		keys[i] = adapter.Key
	}
	return union(keys, namesOf(r.all))
}

// keyFor is where a benchmark holds the implementation for one runtime: under
// the runtime's own name if that is there and means nothing else.
func (r *runtimeSet) keyFor(runtime *Runtime, benchmark yamlfile.Node) string {
	name := runtime.suiteName()
	// A service in Go is best called go.
	if (r.adapterFor(name) == nil || runtime.Via == service.Adapter) && !slices.Contains(benchmarkKeys, name) && benchmark.Get(name).Present() {
		return name
	}
	return runtime.Via.Key
}

func (r *runtimeSet) contenders(benchmark yamlfile.Node, keys *BenchmarkKeys) ([]Contender, error) {
	allowed, err := r.allowed(keys.Runtimes)
	if err != nil {
		return nil, err
	}
	var contenders []Contender
	var wanted []string
	for _, runtime := range allowed {
		key := r.keyFor(runtime, benchmark)
		wanted = append(wanted, key)
		node := benchmark.Get(key)
		if !node.Present() {
			if keys.Runtimes.Present() {
				return nil, keys.Runtimes.Errorf("%s lists the runtime %s, but has no %s key to run on it", keys.Name, runtime.Name, key)
			}
			continue
		}
		variants, err := r.implementationsOf(runtime, node)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, variants...)
	}
	if err := checkNoneEmpty(benchmark); err != nil {
		return nil, err
	}
	if len(contenders) == 0 {
		return nil, benchmark.Errorf("%s has no implementation for any of the suite's runtimes; add a runtime, or one of the keys %s", keys.Name, strings.Join(union(wanted), ", "))
	}
	return contenders, nil
}

// checkNoneEmpty catches an implementation whose lines were not indented under its key.
func checkNoneEmpty(benchmark yamlfile.Node) error {
	entries, err := benchmark.Entries()
	for _, entry := range entries {
		if !entry.Value.Present() && !slices.Contains(benchmarkKeys, entry.Key) {
			return entry.At.Errorf("%s is empty; give it an implementation, or remove the key", entry.Key)
		}
	}
	return err
}

// allowed returns the runtimes in a benchmark's list, or all if it has none.
func (r *runtimeSet) allowed(list yamlfile.Node) ([]*Runtime, error) {
	if !list.Present() {
		return r.all, nil
	}
	var names []string
	if err := list.Decode(&names); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, list.Errorf("runtimes is empty; remove it to use all of the suite's runtimes")
	}
	for _, name := range names {
		if r.find(name) == nil {
			return nil, list.Errorf("unknown runtime %q; %s", name, r.suggest(name, namesOf(r.all)))
		}
	}
	return slices.DeleteFunc(slices.Clone(r.all), func(runtime *Runtime) bool { return !slices.Contains(names, runtime.suiteName()) }), nil
}
