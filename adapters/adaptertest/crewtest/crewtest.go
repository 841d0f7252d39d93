// Package crewtest checks how the Java and .NET harnesses call a function from several threads. It is not an API.
package crewtest

import (
	"errors"
	"fmt"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
	"github.com/orchestrate/orchestrate/schema"
)

// Crewed gives a contender for functions of an adapter's testdata/Crewed, named as in C#. Its
// setup takes the number of threads, for all of which Meet then waits. A stranger is
// a thread whose state another has made.
type Crewed func(function adapters.Function, params ...string) adaptertest.Contender

func (c Crewed) try(t *testing.T, function adapters.Function, threads adapters.Threads) (adapters.Process, error) {
	t.Helper()
	process, err := profiletest.Build(t, c(function, fmt.Sprint("int:", threads.Count)), threads).Launch(t.Context(), adapters.Launch{})
	if err == nil {
		t.Cleanup(func() { process.Close() })
	}
	return process, err
}

func (c Crewed) start(t *testing.T, function string, threads adapters.Threads) adapters.Process {
	t.Helper()
	process, err := c.try(t, adapters.Function{Function: function, Setup: "Setup"}, threads)
	if err != nil {
		t.Fatal(err)
	}
	return process
}

// Calls checks that every thread calls, with the right state, and that no call is lost or added.
func (c Crewed) Calls(t *testing.T) {
	for threads, want := range map[adapters.Threads]string{
		{Count: 1}:                    "2006 calls, 1 threads, 1 states, 0 strangers",
		{Count: 3}:                    "2006 calls, 3 threads, 3 states, 0 strangers",
		{Count: 3, SharedState: true}: "2006 calls, 3 threads, 1 states, 2 strangers",
	} {
		process := c.start(t, "Meet", threads)
		for _, ops := range []int64{3, 2001} {
			batch, err := process.Run(t.Context(), adapters.Request{Ops: ops})
			if _, compiles := batch.Readings[schema.Compiled]; err != nil || batch.Ops != ops || batch.ElapsedNs <= 0 || !compiles {
				t.Fatalf("%+v gave %+v and %v", threads, batch, err)
			}
		}
		if got, err := process.CallAgain(t.Context()); err != nil || got.Text != want {
			t.Errorf("%+v gave %v and %v, want %s", threads, got, err, want)
		}
		_, emptyErr := process.RunEmpty(t.Context(), 3)
		_, latencyErr := process.TimeCalls(t.Context(), 3)
		if !errors.Is(emptyErr, errors.ErrUnsupported) || !errors.Is(latencyErr, errors.ErrUnsupported) {
			t.Errorf("empty gave %v and latency %v", emptyErr, latencyErr)
		}
	}
}

// Fails checks that a failure on another thread is reported, even while thread 0 is stuck.
func (c Crewed) Fails(t *testing.T) {
	two := adapters.Threads{Count: 2}
	_, err := c.start(t, "FailHoldingALock", two).Run(t.Context(), adapters.Request{Ops: 100})
	adaptertest.WantError(t, err, "no luck")
	_, err = c.try(t, adapters.Function{Function: "Meet", Setup: "SetupOnce"}, two)
	adaptertest.WantError(t, err, "in setup", "no luck")
	_, err = c.try(t, adapters.Function{Function: "Meet", Setup: "Setup", Reset: "Meet"}, two)
	adaptertest.WantError(t, err, "reset", "several threads")
}

// Observes checks that counters and profiles cover the other threads, which alone call Next.
func (c Crewed) Observes(t *testing.T) {
	fill := c(adapters.Function{Function: "Fill", Setup: "Setup"}, "int:2")
	profiled := profiletest.Start(t, profiletest.Build(t, fill, adapters.Threads{Count: 2}))
	profiled.Shows(t, adapters.ProfileCPU, 2000, `Crew\.`, `(?i)^own example/Crewed.Fill > own example/Crewed.Next`)
	batch, err := c.start(t, "Fill", adapters.Threads{Count: 2}).Run(t.Context(), adapters.Request{Ops: 20_000})
	if bytes := batch.Readings[schema.AllocBytes] / 20_000; err != nil || bytes < 8000 || bytes > 8100 {
		t.Errorf("a call allocates %v bytes (%v), want those of 1,000 longs", bytes, err)
	}
}
