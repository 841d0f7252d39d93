// Package drivertest lists and drives real harnesses for the tests of their
// adapters. It is not an API.
package drivertest

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// Effort asks for two warm-up iterations and three samples, of 10 ms each.
var Effort = adapters.Effort{
	Settings:    schema.Settings{WarmupMode: schema.ModeFixed, WarmupIterations: 2, Samples: 3},
	MeasureTime: 30 * time.Millisecond,
}

// Suite is an implementation on a runtime.
type Suite struct {
	adapter *adapters.Adapter
	Job     adapters.Job
}

// New finds the toolchain. A missing one fails the test.
func New(t testing.TB, adapter *adapters.Adapter, implementation any, params ...schema.Param) *Suite {
	t.Helper()
	toolchain, err := adapter.Find(t.Context(), adapters.Runtime{})
	if err != nil {
		t.Fatal(err)
	}
	return &Suite{adapter, adapters.Job{Toolchain: toolchain, Implementation: implementation, Params: params, Dir: t.TempDir(), Timeout: time.Minute}}
}

// Lists checks the titles of the listed benchmarks, and returns each by its title.
func (s *Suite) Lists(t testing.TB, want ...string) map[string]*Suite {
	t.Helper()
	listed, err := s.adapter.List(t.Context(), s.Job)
	if err != nil {
		t.Fatal(err)
	}
	var titles []string
	suites := map[string]*Suite{}
	for _, benchmark := range listed {
		title, one := strings.TrimSpace(benchmark.Name+" "+benchmark.Params.String()), *s
		one.Job.Implementation, one.Job.Params = benchmark.Implementation, benchmark.Params
		titles, suites[title] = append(titles, title), &one
	}
	if strings.Join(titles, "\n") != strings.Join(want, "\n") {
		t.Fatalf("listed %q, want %q", titles, want)
	}
	return suites
}

// Try builds the one benchmark and drives a process of it.
func (s *Suite) Try(t testing.TB) (adapters.Driven, error) {
	t.Helper()
	program, err := s.adapter.Build(t.Context(), s.Job)
	if err != nil {
		return adapters.Driven{}, err
	}
	return program.OwnLoop.Drive(t.Context(), Effort)
}

// Drive is Try for a benchmark that must give what Effort asks.
func (s *Suite) Drive(t testing.TB) adapters.Driven {
	t.Helper()
	driven, err := s.Try(t)
	if err != nil {
		t.Fatal(err)
	}
	if process := driven.Process; process.Samples.Len() != 3 || process.Warmup == nil || process.Warmup.Samples.Len() != 2 {
		t.Fatalf("want 2 warm-up iterations and 3 samples, got %+v after %+v", process.Samples, process.Warmup)
	}
	return driven
}

// Step takes a process of a benchmark that must be stepped through a batch to its end.
func (s *Suite) Step(t testing.TB) adapters.Exit {
	t.Helper()
	program, err := s.adapter.Build(t.Context(), s.Job)
	if err != nil || program.Launch == nil {
		t.Fatalf("it is not stepped: %v, %+v", err, program.OwnLoop)
	}
	process, err := program.Launch(t.Context(), adapters.Launch{})
	if err != nil {
		t.Fatalf("%#v", err)
	}
	_, err = process.Run(t.Context(), adapters.Request{Ops: 3})
	exit := process.Close()
	exit.Err = cmp.Or(err, exit.Err)
	return exit
}

// Allocated is the bytes per operation of the last sample.
func Allocated(driven adapters.Driven) float64 {
	samples := driven.Process.Samples
	return samples.Readings[schema.AllocBytes][samples.Len()-1] / samples.OpsAt(samples.Len()-1)
}

// Start builds the one benchmark, and launches a process of it that ends with the test.
func (s *Suite) Start(t testing.TB) adapters.Process {
	t.Helper()
	program, err := s.adapter.Build(t.Context(), s.Job)
	if err != nil {
		t.Fatal(err)
	}
	process, err := program.Launch(t.Context(), adapters.Launch{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { process.Close() })
	return process
}
