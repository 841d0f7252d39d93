package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/child"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/formats/gobench"
	"github.com/orchestrate/orchestrate/schema"
)

// adaptiveWarmups let the heap and caches settle. Go has no compiler to wait for.
const adaptiveWarmups = 3

type testBinary struct{ path, folder string }

// run launches the binary in its package's folder, as go test does. It returns all
// of standard output, and the excerpt that a report may keep.
func (t *testBinary) run(ctx context.Context, job adapters.Job, flags ...string) (stdout, kept string, err error) {
	var whole strings.Builder
	job.Dir = t.folder
	kept, err = child.Run(ctx, job, child.Command{Path: t.path, Args: slices.Concat([]string{"-test.run=^$"}, job.Runtime.Args, flags), Stdout: &whole})
	return whole.String(), kept, err
}

// List calls each benchmark once, since only running one shows its sub-benchmarks.
func (t *testBinary) List(ctx context.Context, job adapters.Job, name string) ([]driver.Case, error) {
	functions, kept, err := t.run(ctx, job, "-test.list=^Benchmark")
	if err != nil {
		return nil, &adapters.Failure{Err: fmt.Errorf("the test binary could not list its benchmarks: %w", err), Output: kept}
	}
	wanted, _, _ := strings.Cut(strings.TrimPrefix(name, "Benchmark"), "/")
	var cases []driver.Case
	for function := range strings.Lines(functions) {
		switch function = strings.TrimSpace(function); {
		case !gobench.IsBenchmarkName(function) || strings.ContainsAny(function, " \t"):
		case name == "" || function == "Benchmark"+wanted:
			cases = append(cases, t.probe(ctx, job, function)...)
		default:
			cases = append(cases, newCase(function)) // only to be suggested
		}
	}
	return cases, ctx.Err()
}

// probe lists what fails as well, so that it becomes a failed row.
func (t *testBinary) probe(ctx context.Context, job adapters.Job, function string) []driver.Case {
	// With one CPU, names have no suffix.
	stdout, _, err := t.run(ctx, job, "-test.bench="+exactly(function), "-test.benchtime=1x", "-test.cpu=1")
	printed := gobench.ReadLaunch(stdout)
	var cases []driver.Case
	for _, s := range gobench.WithoutFailedParents(printed.Series) {
		if s.Status != schema.StatusSkipped {
			cases = append(cases, newCase(s.Name))
		}
	}
	if crashed := err != nil && !printed.Failed; crashed {
		cases = append(cases, newCase(cmp.Or(printed.Unfinished, function)))
	}
	return cases
}

func newCase(id string) driver.Case {
	name, params := gobench.SplitName(id)
	return driver.Case{ID: id, Names: []string{name, "Benchmark" + name}, Params: params}
}

// exactly is the pattern for one name, which go test matches level by level.
func exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

// Drive takes the first repeats of -count for the warm-up.
func (t *testBinary) Drive(ctx context.Context, job adapters.Job, benchmark driver.Case, effort adapters.Effort) (adapters.Driven, error) {
	warmups := driver.Warmups(effort)
	if effort.Settings.WarmupMode != schema.ModeFixed {
		warmups = min(warmups, adaptiveWarmups)
	}
	count := warmups + effort.Settings.Samples
	stdout, kept, err := t.run(ctx, job, "-test.bench="+exactly(benchmark.ID), "-test.benchmem",
		fmt.Sprint("-test.benchtime=", driver.SampleTime(effort)), fmt.Sprint("-test.count=", count))
	printed := gobench.ReadLaunch(stdout)
	samples, problem := samplesOf(printed, benchmark.ID, count)
	if err != nil && !printed.Failed {
		problem = fmt.Errorf("%s did not finish: %w", benchmark.ID, err)
	}
	if problem != nil {
		if printed.Failed {
			problem = errors.New(child.NewOutput(job.Runtime).Hide(problem.Error()))
		}
		return adapters.Driven{}, &adapters.Failure{Err: problem, Output: kept}
	}
	process := schema.Process{Samples: rows(samples, warmups, count)}
	if warmups > 0 {
		process.Warmup = &schema.Warmup{Samples: rows(samples, 0, warmups)}
	}
	return adapters.Driven{Process: process, RuntimeVersion: job.Toolchain.Version, HarnessVersion: "go test"}, nil
}

// samplesOf does not trust the exit status, which a TestMain may swallow.
func samplesOf(printed gobench.Launch, id string, count int) (schema.Samples, error) {
	var samples []schema.Samples
	for _, s := range printed.Series {
		if s.Status == schema.StatusFailed {
			return schema.Samples{}, fmt.Errorf("%s failed: %s", s.Name, s.Reason)
		}
		if s.IsOf(id) {
			for _, process := range s.Processes {
				samples = append(samples, process.Samples)
			}
		}
	}
	if len(samples) != 1 || samples[0].Len() != count {
		return schema.Samples{}, fmt.Errorf("%s did not print one series of %d times in ns/op; it may have skipped itself or exited early", id, count)
	}
	return samples[0], nil
}

func rows(all schema.Samples, from, to int) schema.Samples {
	part := schema.Samples{ElapsedNs: all.ElapsedNs[from:to], Ops: all.Ops[from:to]}
	if allocated := all.Readings[schema.AllocBytes]; len(allocated) == all.Len() {
		part.Readings = map[schema.Metric][]float64{schema.AllocBytes: allocated[from:to]}
	}
	return part
}
