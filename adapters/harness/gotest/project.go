package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/gobuild"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/formats/gobench"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/proc/limits"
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
	// surveys holds the *surveyed in which a case was listed.
	surveys sync.Map
}

// benchmark is a case as go test names it, such as "BenchmarkSort/n=100".
type benchmark struct {
	pkg  *sourcePackage
	name string
	// cpu is one of several counts of -test.cpu, or empty.
	cpu string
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

// locate finds a listed case's binary, and the name that it has there. It fits the job to the case.
func (p *project) locate(ctx context.Context, job *adapters.Job, c driver.Case) (*testBinary, string, error) {
	stored, _ := p.benchmarks.Load(c.ID)
	listed := stored.(benchmark)
	*job = onCPUs(*job, listed.cpu)
	binary, err := p.binary(ctx, *job, listed.pkg)
	return binary, listed.name, err
}

// newCase puts the package's folder before a name that another package has too.
func (p *project) newCase(b benchmark, err error) driver.Case {
	prefix := ""
	if p.shared[functionOf(b.name)] && b.pkg.relative != "." {
		prefix = b.pkg.relative + "."
	}
	name, params := gobench.SplitName(b.name)
	c := driver.Case{ID: prefix + b.name, Names: []string{prefix + name, prefix + "Benchmark" + name}, Params: params, FullName: b.pkg.relative + "." + name, Err: err}
	if b.cpu != "" {
		c.ID, c.Params = c.ID+" on "+b.cpu, formats.AddParam(params, "cpu", strings.TrimSpace(b.cpu))
	}
	p.benchmarks.Store(c.ID, b)
	return c
}

// List builds and calls only what the name and the user's filter can select. Other
// functions are listed bare, to be suggested or filtered out.
func (p *project) List(ctx context.Context, job adapters.Job, name string) ([]driver.Case, error) {
	cases, errs := make([][]driver.Case, len(p.packages)), make([]error, len(p.packages))
	limits.OnAllCores(p.packages, func(i int, pkg *sourcePackage) { cases[i], errs[i] = p.casesOf(ctx, job, pkg, name) })
	return slices.Concat(cases...), cmp.Or(ctx.Err(), errors.Join(errs...))
}

func (p *project) casesOf(ctx context.Context, job adapters.Job, pkg *sourcePackage, name string) (cases []driver.Case, err error) {
	wanted := func(function string) bool { return p.wanted(job, pkg, function, name) }
	functions := pkg.functionNames()
	if functions == nil || slices.ContainsFunc(functions, wanted) {
		if cases, err = p.listPackage(ctx, job, pkg, wanted); err == nil || functions == nil {
			return cases, err
		} else if errors.Is(err, gobuild.ErrNoTests) {
			return nil, nil
		}
	}
	// One broken package among many gives failed rows, and spares the others.
	for _, function := range functions {
		cases = append(cases, p.newCase(benchmark{pkg: pkg, name: function}, err))
	}
	return cases, nil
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
	c := p.newCase(benchmark{pkg: pkg, name: function}, nil)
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
	printed, kept, err := binary.run(ctx, job, "-test.list=^Benchmark")
	if err != nil {
		return nil, &adapters.Failure{Err: fmt.Errorf("the test binary could not list its benchmarks: %w", err), Output: kept}
	}
	var cases, others []driver.Case
	var functions []string
	for function := range strings.Lines(printed) {
		switch function = strings.TrimSpace(function); {
		case !gobench.IsBenchmarkName(function) || strings.ContainsAny(function, " \t"):
		case wanted(function):
			functions = append(functions, function)
		default:
			others = append(others, p.newCase(benchmark{pkg: pkg, name: function}, nil))
		}
	}
	counts := strings.Split(flagValue(job, "cpu"), ",")
	if len(counts) == 1 {
		counts = []string{""}
	}
	for _, cpu := range counts {
		job := onCPUs(job, cpu)
		found := binary.surveyed(ctx, job, functions)
		for _, leaf := range found.leaves {
			if leaf.glance == timelessGlance {
				leaf.err = adapters.ErrNoTime
			}
			c := p.newCase(benchmark{pkg, leaf.name, cpu}, leaf.err)
			p.surveys.Store(fmt.Sprint(c.ID, job.Runtime.Args), found)
			cases = append(cases, c)
		}
	}
	return append(cases, others...), nil
}

// onCPUs picks one of several counts that the runtime's args give.
func onCPUs(job adapters.Job, cpu string) adapters.Job {
	if cpu != "" {
		job.Runtime.Args = append(slices.Clone(job.Runtime.Args), "-test.cpu="+cpu)
	}
	return job
}
