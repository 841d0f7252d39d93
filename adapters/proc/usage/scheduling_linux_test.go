package usage

import (
	"context"
	"runtime"
	"sync/atomic"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

func starvedShare(t *testing.T, process adapters.Process, ops int64) float64 {
	t.Helper()
	batch, err := process.Run(t.Context(), adapters.Request{Ops: ops})
	starved, known := batch.Readings[schema.StarvedNs]
	if err != nil || !known {
		t.Fatalf("got %v, %v", batch, err)
	}
	return starved / batch.ElapsedNs
}

func TestSleepIsNotStarvation(t *testing.T) {
	process := Observe(startLoad(t, "asleep", "go"))
	defer process.Close()
	if share := starvedShare(t, process, 2); share > 0.5 {
		t.Errorf("a sleeping process counts as starved for %.2f of the time", share)
	}
}

// withUntimedWork does much work before each batch, as a benchmark does while its timer is stopped.
type withUntimedWork struct{ adapters.Process }

func (p withUntimedWork) Run(ctx context.Context, request adapters.Request) (adapters.Batch, error) {
	if _, err := p.Process.Run(ctx, adapters.Request{Ops: 10 * request.Ops}); err != nil {
		return adapters.Batch{}, err
	}
	return p.Process.Run(ctx, request)
}

func TestARivalForTheCPUIsStarvation(t *testing.T) {
	process := Observe(withUntimedWork{startLoad(t, "churn", "go")})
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
	if share := starvedShare(t, process, 3000); share < 0.1 {
		t.Errorf("beside rivals on its one CPU, a process counts as starved for %.2f of the time", share)
	}
}

func TestAConfinedThreadRunsWhereItWasToldAndIsFreeAfterwards(t *testing.T) {
	process := Observe(startLoad(t, "churn", "go"))
	defer process.Close()
	var allowed, during, after unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		t.Fatal(err)
	}
	for cpu := range 4 {
		if !allowed.IsSet(cpu) {
			continue
		}
		readings(t, process, 1000)
		worker := process.scheduling.worker
		release := process.Confine(cpu)
		readings(t, process, 1000)
		// Go may have moved the work to another thread, and left this one asleep where it was.
		if got, known := worker.lastCPU(); !known || got != cpu && process.scheduling.worker == worker {
			t.Errorf("confined to %d, it ran on %d (known: %v)", cpu, got, known)
		}
		if err := unix.SchedGetaffinity(worker.id, &during); err != nil || during.Count() != 1 || !during.IsSet(cpu) {
			t.Errorf("confined to %d, it may use %d CPUs (%v)", cpu, during.Count(), err)
		}
		release()
		if err := unix.SchedGetaffinity(worker.id, &after); err != nil || after != allowed {
			t.Errorf("once released, it may use %d CPUs (%v)", after.Count(), err)
		}
	}
}

func TestStarvationWithSeveralThreads(t *testing.T) {
	// Batches of 100 ns on two cores.
	for _, c := range []struct {
		name                     string
		waitedNs, filledNs, want float64
	}{
		{"four threads take turns with each other", 200, 200, 0},
		{"one of two sleeps on a lock", 0, 100, 0},
		{"another program has one core", 100, 100, 50},
		{"another program has half of both", 300, 100, 50},
	} {
		if got := starvation(c.waitedNs, c.filledNs, 100, 2); got != c.want {
			t.Errorf("%s: %v, want %v", c.name, got, c.want)
		}
	}
}

func TestUntimedWorkInCPUTimeIsNoticed(t *testing.T) {
	// Go's harness reads its CPU time around the timed calls, and Java's leaves that to the system.
	for _, c := range []struct {
		runtime        string
		untimed, mixed bool
	}{{"java", false, false}, {"java", true, true}, {"go", true, false}} {
		child := startLoad(t, "churn", c.runtime)
		if c.untimed {
			child = withUntimedWork{child}
		}
		process := Observe(child)
		for range 20 {
			starvedShare(t, process, 100)
		}
		if _, noticed := process.Close().Unmeasured[schema.CPUNs]; noticed != c.mixed {
			t.Errorf("%+v: noticed %v", c, noticed)
		}
	}
}
