package kernel

import (
	"errors"
	"os/exec"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

// software stands in for the hardware counters, which many machines lack.
var software = Events{unix.PERF_TYPE_SOFTWARE, unix.PERF_COUNT_SW_TASK_CLOCK, unix.PERF_COUNT_SW_PAGE_FAULTS}

func TestMultiplexedCountsAreScaled(t *testing.T) {
	got, err := groupReading{EnabledNs: 1000, RunningNs: 250, Cycles: 30, Instructions: 70}.scaled()
	if want := (Counts{120, 280}); got != want || err != nil {
		t.Errorf("counting for a quarter of the time gave %v, %v; want %v", got, err, want)
	}
	if _, err := (groupReading{EnabledNs: 1000}).scaled(); !errors.Is(err, errNeverScheduled) {
		t.Errorf("counters that never ran gave %v", err)
	}
}

func TestALaunchIsCountedWithItsDescendantsAndWithoutUs(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	faultsOf := func(script string) float64 {
		counters, err := CountLaunch(software)
		if errors.Is(err, ErrCountersForbidden) {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		defer counters.Close()
		if before, err := counters.Read(); before != (Counts{}) || err != nil {
			t.Errorf("before the launch: %v, %v", before, err)
		}
		if err := exec.CommandContext(t.Context(), "sh", "-c", script).Run(); err != nil {
			t.Fatal(err)
		}
		counts, err := counters.Read()
		if err != nil || counts.Cycles <= 0 {
			t.Fatalf("after the launch: %v, %v", counts, err)
		}
		return counts.Instructions
	}
	// No program starts without touching a few dozen pages.
	if one, eleven := faultsOf(":"), faultsOf("for i in 0 1 2 3 4 5 6 7 8 9; do sh -c :; done"); one < 20 || eleven < 8*one || eleven > 20*one {
		t.Errorf("one shell had %v page faults, and eleven had %v", one, eleven)
	}
}

func TestParsing(t *testing.T) {
	io, err := ParseIO([]byte("rchar: 6976\nwchar: 12\nsyscr: 10\nsyscw: 1\nread_bytes: 4096\n"))
	if want := (IO{6976, 12, 10, 1}); io != want || err != nil {
		t.Errorf("got %v, %v; want %v", io, err, want)
	}
	if peak, err := ParsePeakRSS([]byte("Name:\tVmHWM: 1\nVmHWM:\t    2048 kB\nVmRSS:\t 4 kB\n")); peak != 2<<20 || err != nil {
		t.Errorf("got %v, %v; want 2 MiB", peak, err)
	}
	if _, err := ParsePeakRSS([]byte("Name:\tzombie\n")); err == nil {
		t.Error("a status without memory gave a peak")
	}
}
