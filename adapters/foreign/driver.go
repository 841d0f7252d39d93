package foreign

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// Harness is another harness's suite of benchmarks, built and ready to launch.
type Harness interface {
	// List may leave out benchmarks that cannot answer to name, if that is not empty.
	List(ctx context.Context, job adapters.Job, name string) ([]Entry, error)
	// Drive measures one entry in one process.
	Drive(ctx context.Context, job adapters.Job, entry Entry, effort adapters.Effort) (adapters.Driven, error)
}

// Driver gives an adapter its List and Build. T is the adapter's implementation,
// which embeds Selection.
type Driver[T any, P interface {
	*T
	selection() *Selection
}] struct {
	// Source is everything in an implementation that decides what is built.
	Source func(P) string
	Build  func(ctx context.Context, job adapters.Job, implementation P) (Harness, schema.Build, error)

	// A suite is built and listed once, however many of its benchmarks are run.
	mutex  sync.Mutex
	suites map[string]*builtSuite
}

type builtSuite struct {
	harness Harness
	build   schema.Build
	err     error
	entries map[string][]Entry
}

// Serve completes an adapter.
func (d *Driver[T, P]) Serve(adapter adapters.Adapter) *adapters.Adapter {
	adapter.NewImplementation = func() any { return new(T) }
	adapter.List, adapter.Build = d.list, d.program
	return &adapter
}

func (d *Driver[T, P]) list(ctx context.Context, job adapters.Job) ([]adapters.Listed, error) {
	_, choices, err := d.choose(ctx, job)
	if err != nil {
		return nil, err
	}
	if len(choices) == 1 && choices[0].name == "" && len(choices[0].params) == len(job.Params) {
		return nil, nil
	}
	listed := make([]adapters.Listed, len(choices))
	for i, c := range choices {
		implementation := P(new(*job.Implementation.(P)))
		implementation.selection().chosen = &c.entry
		listed[i] = adapters.Listed{Name: c.name, Params: c.params, Implementation: implementation}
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
	drive := func(ctx context.Context, effort adapters.Effort) (adapters.Driven, error) {
		job := job
		if job.Timeout > 0 {
			// The harnesses spend up to as long again on calibration and collections.
			job.Timeout += 2 * (time.Duration(Warmups(effort))*SampleTime(effort) + effort.MeasureTime)
		}
		driven, err := suite.harness.Drive(ctx, job, choices[0].entry, effort)
		if err != nil {
			return adapters.Driven{}, err
		}
		if driven.Process.Warmup != nil {
			driven.Process.Warmup.End = schema.WarmupFixed
		}
		return driven, CheckProcess(&driven.Process)
	}
	return adapters.Program{Drive: drive, Build: suite.build}, nil
}

func (d *Driver[T, P]) choose(ctx context.Context, job adapters.Job) (*builtSuite, []choice, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	suite, selection := d.suite(ctx, job), job.Implementation.(P).selection()
	if suite.err != nil {
		return nil, nil, suite.err
	}
	if selection.chosen != nil {
		return suite, []choice{{entry: *selection.chosen, params: job.Params}}, nil
	}
	name, _ := selection.expand(job.Params)
	listing := fmt.Sprintf("%q %q", name, job.Runtime.Args)
	if suite.entries[listing] == nil {
		entries, err := suite.harness.List(ctx, job, name)
		if err != nil {
			return nil, nil, err
		}
		suite.entries[listing] = entries
	}
	choices, err := selection.choose(suite.entries[listing], job.Params)
	return suite, choices, err
}

func (d *Driver[T, P]) suite(ctx context.Context, job adapters.Job) *builtSuite {
	implementation := job.Implementation.(P)
	key := fmt.Sprintf("%q %q %q", d.Source(implementation), job.Toolchain.Path, job.Runtime.Env)
	if d.suites == nil {
		d.suites = map[string]*builtSuite{}
	}
	if d.suites[key] == nil {
		suite := &builtSuite{entries: map[string][]Entry{}}
		suite.harness, suite.build, suite.err = d.Build(ctx, job, implementation)
		d.suites[key] = suite
	}
	return d.suites[key]
}

// SampleTime is the length of one iteration. The harnesses count in milliseconds.
func SampleTime(effort adapters.Effort) time.Duration {
	return max(effort.MeasureTime/time.Duration(max(effort.Settings.Samples, 1)), time.Millisecond).Round(time.Millisecond)
}

// Warmups is the number of warm-up iterations, each as long as a sample. We cannot
// steer these harnesses, so a warm-up that should adapt takes all its time.
func Warmups(effort adapters.Effort) int {
	if effort.Settings.WarmupMode == schema.ModeFixed {
		return effort.Settings.WarmupIterations
	}
	return max(int(effort.WarmupTime/SampleTime(effort)), 1)
}
