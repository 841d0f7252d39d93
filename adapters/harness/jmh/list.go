package jmh

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/jvm"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/lang/java"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	maxCombinations = 50_000

	listingName = "listing.json"
	argsName    = "launch.args"
)

// listing is what harness/JmhList.java writes of a module.
type listing struct {
	Version   string
	Steppable bool
	Hints     []string
	// Entries holds a benchmark once for each of its modes.
	Entries []*benchmark

	// argsFile gives java the hints and the class path, which can outgrow a command line.
	argsFile  string
	env       []string
	module    jvm.Module
	libraries []schema.Library
}

// List multiplies out the values of each benchmark's @Param fields.
func (s *suite) List(ctx context.Context, job adapters.Job, _ string) ([]driver.Case, error) {
	benchmarks, err := s.benchmarks(ctx, job)
	if err != nil {
		return nil, err
	}
	var all []driver.Case
	for _, id := range slices.Sorted(maps.Keys(benchmarks)) {
		cases, params := []driver.Case{{ID: id, Names: driver.DottedNames(id), AnyValue: true}}, benchmarks[id].Params
		for _, name := range slices.Sorted(maps.Keys(params)) {
			if len(all)+len(cases)*len(params[name]) > maxCombinations {
				return nil, fmt.Errorf("with %s there are more than %d combinations of params; build fewer", id, maxCombinations)
			}
			cases = multiply(cases, name, params[name])
		}
		all = append(all, cases...)
	}
	return all, nil
}

func multiply(cases []driver.Case, name string, values []string) []driver.Case {
	var product []driver.Case
	for _, benchmark := range cases {
		for _, value := range values {
			combined := benchmark
			combined.Params = formats.AddParam(benchmark.Params, name, value)
			product = append(product, combined)
		}
	}
	return product
}

func (s *suite) find(ctx context.Context, job adapters.Job, id string) (*benchmark, error) {
	benchmarks, err := s.benchmarks(ctx, job)
	if err == nil && benchmarks[id] == nil {
		err = fmt.Errorf("JMH has no benchmark %s", id)
	}
	return benchmarks[id], err
}

// benchmarks are by name. One that has several modes is a single shot only if it is nothing else.
func (s *suite) benchmarks(ctx context.Context, job adapters.Job) (map[string]*benchmark, error) {
	// Properties such as jmh.blackhole.mode change the hints.
	properties := slices.DeleteFunc(slices.Clone(job.Runtime.Args), func(arg string) bool { return !strings.HasPrefix(arg, "-Djmh.") })
	key := fmt.Sprintf("%q", properties)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if known := s.listed[key]; known != nil {
		return known, nil
	}
	byName := map[string]*benchmark{}
	for _, m := range s.modules {
		listed, err := m.list(ctx, job, properties)
		if err != nil {
			return nil, err
		}
		for _, b := range listed.Entries {
			if first := byName[b.Name]; first == nil || first.singleShot() && first.listing == listed {
				b.listing, byName[b.Name] = listed, b
			}
		}
	}
	s.listed[key] = byName
	return byName, nil
}

// list asks the JDK that will run them, since the hints depend on it.
func (m module) list(ctx context.Context, job adapters.Job, properties []string) (*listing, error) {
	key := cache.NewKey("jmh-list", m.digest, job.Toolchain.Path, job.Toolchain.Version).Text(m.Classpath...).Text(properties...)
	classpath := []string{"-cp", strings.Join(m.Classpath, string(filepath.ListSeparator))}
	dir, _, err := cache.Get(ctx, key, func(dir string) error {
		argsFile := filepath.Join(dir, argsName)
		if err := writeArgs(argsFile, classpath); err != nil {
			return err
		}
		args := slices.Concat(properties, []string{"-XX:TieredStopAtLevel=1", "@" + argsFile, "orchestrate.JmhList", filepath.Join(dir, listingName)})
		if kept, err := child.Run(ctx, job, child.Command{Path: job.Toolchain.Path, Args: args, Env: toolchain.JavaEnv()}); err != nil {
			return &adapters.Failure{Err: fmt.Errorf("JMH could not list its benchmarks: %w", err), Output: kept}
		}
		listed, err := m.readListing(dir)
		if err != nil {
			return err
		}
		return writeArgs(argsFile, append(listed.Hints, classpath...))
	})
	if err != nil {
		return nil, err
	}
	return m.readListing(dir)
}

func (m module) readListing(dir string) (*listing, error) {
	text, err := os.ReadFile(filepath.Join(dir, listingName))
	if err != nil {
		return nil, err
	}
	listed := &listing{argsFile: filepath.Join(dir, argsName), env: toolchain.JavaEnv(), module: m.Module, libraries: java.Libraries(m.Classpath)}
	return listed, json.Unmarshal(text, listed)
}

var argEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func writeArgs(path string, args []string) error {
	var text strings.Builder
	for _, arg := range args {
		text.WriteString(`"` + argEscapes.Replace(arg) + "\"\n")
	}
	return os.WriteFile(path, []byte(text.String()), 0o600)
}
