package usage

import (
	"runtime"
	"sync/atomic"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

func starvedShare(t *testing.T, process adapters.Process, ops int64) float64 {
	t.Helper()
	batch, err := process.Run(t.Context(), ops)
	starved, known := batch.Readings[schema.StarvedNs]
	if err != nil || !known {
		t.Fatalf("got %v, %v", batch, err)
	}
	return starved / batch.ElapsedNs
}

func TestSleepIsNotStarvation(t *testing.T) {
	process := new(Relay).Join(startLoad(t, "asleep", "go"))
	defer process.Close()
	if share := starvedShare(t, process, 2); share > 0.5 {
		t.Errorf("a sleeping process counts as starved for %.2f of the time", share)
	}
}

func TestARivalForTheCPUIsStarvation(t *testing.T) {
	process := new(Relay).Join(startLoad(t, "churn", "go"))
	defer process.Close()
	var allowed, only unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		t.Fatal(err)
	}
	for cpu := 0; only.Count() == 0; cpu++ {
		if allowed.IsSet(cpu) {
			only.Set(cpu)
		}
	}
	for _, id := range threadIDs(process.Info().PID) {
		if err := unix.SchedSetaffinity(id, &only); err != nil {
			t.Fatal(err)
		}
	}
	var done atomic.Bool
	defer done.Store(true)
	for range 4 {
		go func() {
			// The thread ends with the goroutine, and its confinement with it.
			runtime.LockOSThread()
			for unix.SchedSetaffinity(0, &only) == nil && !done.Load() {
			}
		}()
	}
	if share := starvedShare(t, process, 10_000); share < 0.1 {
		t.Errorf("beside rivals on its one CPU, a process counts as starved for %.2f of the time", share)
	}
}

func TestOnlyAProcessThatRunsAloneFollowsTheRelay(t *testing.T) {
	relay := new(Relay)
	first, second := relay.Join(startLoad(t, "churn", "go")), relay.Join(startLoad(t, "churn", "go"))
	defer first.Close()
	for _, step := range []struct {
		name    string
		do      func() error
		follows bool
	}{
		{"suspended", second.Suspend, true},
		{"resumed", second.Resume, false},
		{"closed", func() error { second.Close(); return nil }, true},
	} {
		if err := step.do(); err != nil {
			t.Error(err)
		}
		readings(t, first, 1000)
		if _, follows := relay.next(); follows != step.follows {
			t.Errorf("with its neighbour %s, following is %v", step.name, follows)
		}
	}
}
