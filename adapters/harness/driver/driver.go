// Package driver measures benchmarks that were written for another harness. It is not an API.
//
// JMH, go test and their like own their loop. A [Harness] gets a benchmark to take
// turns all the same. Where it cannot, a [Looper] launches their loop, asks for one benchmark
// and some number of samples, and reads what it writes. A [Driver] does what is the same for all:
//
//   - It builds a suite once and lists each [Case]: a benchmark with its params.
//   - A [Selection], the keys that the user wrote, picks cases and names them.
//   - It leaves a case that is not stepped to package ownloop.
//
// What a harness writes is read by the packages under formats.
package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/harness/ownloop"
	"github.com/orchestrate/orchestrate/schema"
)

// Harness is another harness's suite of benchmarks, built and ready to launch.
type Harness interface {
	// List may leave out benchmarks that cannot answer to name, if that is not empty.
	List(ctx context.Context, job adapters.Job, name string) ([]Case, error)
	// Program completes base, which has the suite's build and any own loop. It is called for several cases at once.
	Program(ctx context.Context, job adapters.Job, benchmark Case, base adapters.Program) (adapters.Program, error)
}

// Looper is a Harness whose own loop can measure a case that cannot take turns.
type Looper interface {
	// Drive measures one case in one process.
	Drive(ctx context.Context, job adapters.Job, benchmark Case, effort adapters.Effort) (adapters.Driven, error)
}

// Driver gives an adapter its List and Build. T is the adapter's implementation,
// which embeds Selection.
type Driver[T any, P interface {
	*T
	selection() *Selection
}] struct {
	// Name is what users call the harness, such as "JMH".
	Name string
	// Source is everything in an implementation that decides what is built.
	Source func(P) string
	Build  func(ctx context.Context, job adapters.Job, implementation P) (Harness, schema.Build, error)
	// FixedCounts and Collects are as in [ownloop.Loop].
	FixedCounts, Collects bool

	// A suite is built and listed once, however many of its benchmarks are run.
	mutex  sync.Mutex
	suites map[string]*builtSuite
}

type builtSuite struct {
	// mutex lets different suites be built and listed at once.
	mutex   sync.Mutex
	built   bool
	harness Harness
	build   schema.Build
	err     error
	cases   map[string][]Case
}

// Serve completes an adapter.
func (d *Driver[T, P]) Serve(adapter adapters.Adapter) *adapters.Adapter {
	adapter.NewImplementation = func() any { return new(T) }
	adapter.List, adapter.Programs, adapter.Build = d.list, d.programs, d.program
	return &adapter
}

func (d *Driver[T, P]) list(ctx context.Context, job adapters.Job) ([]adapters.Listed, error) {
	if len(job.Implementation.(P).selection().Names) > 0 {
		job.Wanted = nil // it knows only the new names
	}
	_, choices, err := d.choose(ctx, job)
	if job.Wanted != nil && errors.Is(err, adapters.ErrNoBenchmark) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if len(choices) == 1 && choices[0].name == "" && len(choices[0].params) == len(job.Params) && choices[0].benchmark.Err == nil {
		return nil, nil
	}
	listed := make([]adapters.Listed, len(choices))
	for i, c := range choices {
		implementation := P(new(*job.Implementation.(P)))
		implementation.selection().chosen = &c.benchmark
		listed[i] = adapters.Listed{Name: c.name, Params: c.params, Implementation: implementation, FullName: c.benchmark.FullName, Err: c.benchmark.Err}
	}
	return listed, nil
}

func (d *Driver[T, P]) program(ctx context.Context, job adapters.Job) (adapters.Program, error) {
	suite, choices, err := d.choose(ctx, job)
	if err != nil {
		return adapters.Program{}, err
	}
	if len(choices) > 1 {
		return adapters.Program{}, fmt.Errorf("this stands for %d benchmarks, which must be listed first", len(choices))
	}
	base := adapters.Program{Build: suite.build}
	if looper, ok := suite.harness.(Looper); ok {
		loop := &ownloop.Loop{Job: job, FixedCounts: d.FixedCounts, Collects: d.Collects}
		loop.Process = func(ctx context.Context, job adapters.Job, effort adapters.Effort) (adapters.Driven, error) {
			return looper.Drive(ctx, job, choices[0].benchmark, effort)
		}
		base.OwnLoop = &adapters.OwnLoop{Harness: d.Name, Drive: loop.Drive}
	}
	program, err := suite.harness.Program(ctx, job, choices[0].benchmark, base)
	program.OwnLoop = cmp.Or(program.OwnLoop, base.OwnLoop)
	return program, err
}

func (d *Driver[T, P]) choose(ctx context.Context, job adapters.Job) (*builtSuite, []choice, error) {
	suite, selection := d.suite(job), job.Implementation.(P).selection()
	suite.mutex.Lock()
	defer suite.mutex.Unlock()
	if d.build(ctx, job, suite); suite.err != nil {
		return nil, nil, suite.err
	}
	if selection.chosen != nil {
		return suite, []choice{{benchmark: *selection.chosen, params: job.Params}}, nil
	}
	name, _ := selection.expand(job.Params)
	listing := fmt.Sprintf("%q %q %v", name, job.Runtime.Args, job.Wanted == nil)
	if suite.cases[listing] == nil {
		cases, err := suite.harness.List(ctx, job, name)
		if err != nil {
			return nil, nil, err
		}
		suite.cases[listing] = cases
	}
	choices, err := selection.choose(suite.cases[listing], job.Params)
	return suite, choices, err
}

// build is called with the suite's mutex held.
func (d *Driver[T, P]) build(ctx context.Context, job adapters.Job, suite *builtSuite) {
	if !suite.built {
		suite.built = true
		suite.harness, suite.build, suite.err = d.Build(ctx, job, job.Implementation.(P))
	}
}

func (d *Driver[T, P]) suite(job adapters.Job) *builtSuite {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	key := fmt.Sprintf("%q %q %q", d.Source(job.Implementation.(P)), job.Toolchain.Path, job.Runtime.Env)
	if d.suites == nil {
		d.suites = map[string]*builtSuite{}
	}
	if d.suites[key] == nil {
		d.suites[key] = &builtSuite{cases: map[string][]Case{}}
	}
	return d.suites[key]
}
