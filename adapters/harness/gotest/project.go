package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/gobuild"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/formats/gobench"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/schema"
)

// project is the packages that one implementation stands for.
type project struct {
	packages []*sourcePackage
	native   bool
	// firstHome is the first package with a function of each name, and shared is
	// true of the names that another package has too.
	firstHome map[string]*sourcePackage
	shared    map[string]bool

	// binaries, benchmarks and pauses hold what is worked out once: a function that gives a
	// package's *testBinary, the benchmark for a case's ID, and what pauseOf found for it.
	binaries, benchmarks, pauses sync.Map
}

// benchmark is a case as go test names it, such as "BenchmarkSort/n=100".
type benchmark struct {
	pkg  *sourcePackage
	name string
}

func newProject(packages []*sourcePackage, native bool) *project {
	p := &project{packages: packages, native: native, firstHome: map[string]*sourcePackage{}, shared: map[string]bool{}}
	for _, pkg := range packages {
		for _, function := range pkg.functions {
			p.firstHome[function.name] = cmp.Or(p.firstHome[function.name], pkg)
			p.shared[function.name] = p.firstHome[function.name] != pkg
		}
	}
	return p
}

func (p *project) binary(ctx context.Context, job adapters.Job, pkg *sourcePackage) (*testBinary, error) {
	once, _ := p.binaries.LoadOrStore(fmt.Sprint(pkg.folder, toolchain.GoEnv(job.Runtime)),
		sync.OnceValues(func() (*testBinary, error) { return build(ctx, job, pkg.folder, p.native) }))
	return once.(func() (*testBinary, error))()
}

// locate finds a listed case's binary, and the name that it has there.
func (p *project) locate(ctx context.Context, job adapters.Job, c driver.Case) (*testBinary, string, error) {
	listed, _ := p.benchmarks.Load(c.ID)
	binary, err := p.binary(ctx, job, listed.(benchmark).pkg)
	return binary, listed.(benchmark).name, err
}

// newCase puts the package's folder before a name that another package has too.
func (p *project) newCase(pkg *sourcePackage, printed string, err error) driver.Case {
	prefix := ""
	if function, _, _ := strings.Cut(printed, "/"); p.shared[function] && pkg.relative != "." {
		prefix = pkg.relative + "."
	}
	p.benchmarks.Store(prefix+printed, benchmark{pkg, printed})
	name, params := gobench.SplitName(printed)
	return driver.Case{ID: prefix + printed, Names: []string{prefix + name, prefix + "Benchmark" + name}, Params: params, FullName: pkg.relative + "." + name, Err: err}
}

// List builds and calls only what the name and the user's filter can select. Other
// functions are listed bare, to be suggested or filtered out.
func (p *project) List(ctx context.Context, job adapters.Job, name string) ([]driver.Case, error) {
	var cases []driver.Case
	for _, pkg := range p.packages {
		wanted := func(function string) bool { return p.wanted(job, pkg, function, name) }
		functions := pkg.functionNames()
		var broken error
		if functions == nil || slices.ContainsFunc(functions, wanted) {
			found, err := p.listPackage(ctx, job, pkg, wanted)
			switch {
			case err == nil || functions != nil && errors.Is(err, gobuild.ErrNoTests):
				cases = append(cases, found...)
				continue
			case functions == nil:
				return nil, err
			}
			// One broken package among many gives failed rows, and spares the others.
			broken = err
		}
		for _, function := range functions {
			cases = append(cases, p.newCase(pkg, function, broken))
		}
	}
	return cases, ctx.Err()
}

func (s *sourcePackage) functionNames() []string {
	var names []string
	for _, function := range s.functions {
		names = append(names, function.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *project) wanted(job adapters.Job, pkg *sourcePackage, function, name string) bool {
	c := p.newCase(pkg, function, nil)
	if name != "" {
		return slices.ContainsFunc(c.Names, func(own string) bool { return name == own || strings.HasPrefix(name, own+"/") })
	}
	if job.Wanted == nil {
		return true
	}
	open := pkg.functions == nil || slices.Contains(pkg.functions, sourceFunction{name: function, open: true})
	return job.Wanted(c.Names[0], open)
}

func (p *project) listPackage(ctx context.Context, job adapters.Job, pkg *sourcePackage, wanted func(function string) bool) ([]driver.Case, error) {
	binary, err := p.binary(ctx, job, pkg)
	if err != nil {
		return nil, err
	}
	functions, kept, err := binary.run(ctx, job, "-test.list=^Benchmark")
	if err != nil {
		return nil, &adapters.Failure{Err: fmt.Errorf("the test binary could not list its benchmarks: %w", err), Output: kept}
	}
	var cases []driver.Case
	for function := range strings.Lines(functions) {
		if function = strings.TrimSpace(function); !gobench.IsBenchmarkName(function) || strings.ContainsAny(function, " \t") {
			continue
		}
		names := []leaf{{name: function}}
		if wanted(function) {
			names = binary.leaves(ctx, job, function)
		}
		for _, leaf := range names {
			cases = append(cases, p.newCase(pkg, leaf.name, leaf.err))
		}
	}
	return cases, nil
}

type leaf struct {
	name string
	err  error
}

// leaves calls a function once, since only that shows its sub-benchmarks. It names
// what fails as well, so that it becomes a failed row.
func (t *testBinary) leaves(ctx context.Context, job adapters.Job, function string) []leaf {
	// With one CPU, names have no suffix. Only -v shows what is skipped.
	stdout, _, err := t.run(ctx, job, "-test.bench="+exactly(function), "-test.benchtime=1x", "-test.cpu=1", "-test.count=1", "-test.v")
	printed := gobench.ReadLaunch(stdout)
	var names []leaf
	for _, s := range gobench.WithoutFailedParents(printed.Series) {
		outcomes := map[schema.Status]error{schema.StatusSkipped: adapters.ErrSkipped, schema.StatusFailed: errors.New(s.Reason)}
		names = append(names, leaf{s.Name, outcomes[s.Status]})
	}
	if crashed := err != nil && !printed.Failed; crashed {
		names = append(names, leaf{cmp.Or(printed.Unfinished, function), err})
	}
	return names
}

// exactly is the pattern for one name, which go test matches level by level.
func exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}
