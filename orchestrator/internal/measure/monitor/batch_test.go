//go:build unix

package monitor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	mebibyte = 1 << 20
	period   = 20 * time.Millisecond
)

// TestMain doubles as a load: "load DUTY MIB DURATION" holds that much memory,
// spins for that share of each period, and writes down the CPU that it got.
func TestMain(m *testing.M) {
	if len(os.Args) != 5 || os.Args[1] != "load" {
		os.Exit(m.Run())
	}
	duty, _ := strconv.ParseFloat(os.Args[2], 64)
	size, _ := strconv.Atoi(os.Args[3])
	length, _ := time.ParseDuration(os.Args[4])
	memory, _ := syscall.Mmap(-1, 0, size*mebibyte, syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	for i := 0; i < len(memory); i += 4096 {
		memory[i] = 1
	}
	diary, _ := os.Create("diary")
	for began := time.Now(); time.Since(began) < length; {
		start, before := time.Now(), cpuTime()
		for cpuTime()-before < time.Duration(duty*float64(period)) {
		}
		time.Sleep(period - time.Since(start))
		_ = json.NewEncoder(diary).Encode(cpuTime())
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func loadLine(duty float64, mebibytes int, length string) string {
	self, _ := os.Executable()
	return shellquote.Join(self, "load", fmt.Sprint(duty), fmt.Sprint(mebibytes), length)
}

func newBatch(t *testing.T, target *Target, scripts ...string) *Batch {
	batch := &Batch{Dir: t.TempDir(), OnScript: func(int, string) {}, Spec: Spec{Target: target, Interval: minInterval, Background: new(minInterval)}}
	for _, script := range scripts {
		batch.Scripts = append(batch.Scripts, Script{Run: script})
	}
	return batch
}

func run(t *testing.T, batch *Batch) []schema.Result {
	t.Helper()
	if err := batch.Validate(); err != nil {
		t.Fatal(err)
	}
	results, err := batch.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func mustSucceed(t *testing.T, result schema.Result) *schema.Load {
	t.Helper()
	if result.Status != schema.StatusOK {
		t.Fatalf("%s: %s\n%s", result.Status, result.Reason, result.Output)
	}
	return result.Load
}

func total(column []float64) (sum float64) {
	for _, value := range column {
		sum += value
	}
	return sum
}

// A busy machine gives a load less than it asks for, so the reference is the CPU
// time that the load itself saw, and the duty cycle is only a ceiling.
func TestALoadOfKnownDutyAndSize(t *testing.T) {
	for name, suffix := range map[string]string{"itself": "", "as the child of a shell": "; sleep 0.3"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			batch := newBatch(t, nil, loadLine(0.25, 64, "2s")+suffix)
			if suffix != "" {
				batch.Shell = "sh"
			}
			load := mustSucceed(t, run(t, batch)[0])
			diary, _ := os.ReadFile(filepath.Join(batch.Dir, "diary"))
			entries := strings.Fields(string(diary))
			wantNs, _ := strconv.ParseFloat(entries[len(entries)-1], 64)
			// The start and the time after the last row go unseen.
			if gotNs := total(load.Series.CPUNs); math.Abs(gotNs-wantNs) > 0.15*wantNs+20e6 {
				t.Errorf("the series holds %.0f ms of CPU, and the load saw %.0f ms", gotNs/1e6, wantNs/1e6)
			}
			if ofOneCore := load.Summary.CPUPct * float64(load.Cores); ofOneCore <= 0 || ofOneCore > 35 {
				t.Errorf("a duty cycle of 25%% shows as %.1f%% of a core", ofOneCore)
			}
			if got := load.Summary.MaxRSSBytes / mebibyte; got < 64 || got > 64+24 {
				t.Errorf("64 MiB and a Go runtime show as %.1f MiB", got)
			}
		})
	}
}

func TestAScriptCountsAmongTheOthersWhenThereIsATarget(t *testing.T) {
	t.Parallel()
	batch := newBatch(t, &Target{Run: loadLine(0, 48, "5m"), Ready: "test -s diary"}, "sh -c "+shellquote.Join("mkdir own; cd own; "+loadLine(0.5, 1, "1s")))
	load := mustSucceed(t, run(t, batch)[0])
	diary, _ := os.ReadFile(filepath.Join(batch.Dir, "own", "diary"))
	entries := strings.Fields(string(diary))
	scriptNs, _ := strconv.ParseFloat(entries[len(entries)-1], 64)
	if load.Target != schema.TargetStarted || load.Summary.MeanRSSBytes < 48*mebibyte || load.Summary.MeanRSSBytes > 72*mebibyte {
		t.Errorf("the %s target holds %.0f bytes, want 48 MiB and a little", load.Target, load.Summary.MeanRSSBytes)
	}
	if own, others := total(load.Series.CPUNs), total(load.Series.OthersNs); own > scriptNs/2 || others < scriptNs/2 {
		t.Errorf("the script used %.0f ns, yet the idle target shows %.0f and the others %.0f", scriptNs, own, others)
	}
	if busy := total(load.Series.BusyNs); busy < scriptNs/2 || busy > total(load.Series.TotalNs) {
		t.Errorf("the machine was busy for %.0f ns of %.0f", busy, total(load.Series.TotalNs))
	}
}

func TestATargetGivenByIDIsLeftRunning(t *testing.T) {
	t.Parallel()
	batch := newBatch(t, nil, "sleep 1")
	sleeper, err := batch.start("sleep 300")
	if err != nil {
		t.Fatal(err)
	}
	defer sleeper.stop()
	batch.Target = &Target{PID: sleeper.pid}
	if load := mustSucceed(t, run(t, batch)[0]); load.Target != schema.TargetPID || load.Summary.CPUPct > 1 || load.Summary.MaxRSSBytes == 0 {
		t.Errorf("a sleeping %s target shows %+v", load.Target, load.Summary)
	}
	if err := syscall.Kill(sleeper.pid, 0); err != nil {
		t.Errorf("the target is gone: %v", err)
	}
	sleeper.stop()
	_, err = batch.Run(t.Context())
	adaptertest.WantError(t, err, "not running")
}

func TestAFailureDoesNotStopTheBatch(t *testing.T) {
	t.Parallel()
	batch := newBatch(t, nil, "sh -c 'echo oops; exit 3'", "no-such-program", "sleep 300")
	batch.Timeout = time.Second
	results := run(t, batch)
	for i, want := range []string{"failed: the script failed: exit status 3: oops", "failed: exec: \"no-such-program\"", "timeout: timed out"} {
		got := fmt.Sprintf("%s: %s: %s", results[i].Status, results[i].Reason, results[i].Output)
		if !strings.HasPrefix(got, want) || results[i].Load.Summary != nil {
			t.Errorf("got %q, want %q and no figures", got, want)
		}
	}
}

func TestATargetThatEnds(t *testing.T) {
	t.Parallel()
	_, err := newBatch(t, &Target{Run: "sh -c 'echo port in use'", Ready: "false"}, "true").Run(t.Context())
	adaptertest.WantError(t, err, "the target has ended", "port in use")

	results := run(t, newBatch(t, &Target{Run: "sh -c 'until test -e go; do sleep 0.05; done'"}, "sh -c 'touch go; sleep 300'"))
	if results[0].Status != schema.StatusFailed || !strings.Contains(results[0].Reason, "the target has ended") {
		t.Errorf("got %s: %s", results[0].Status, results[0].Reason)
	}
}

func TestAnInterruptionKeepsCompleteResults(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	batch := newBatch(t, nil, "false", "sleep 300")
	batch.OnScript = func(index int, _ string) {
		if index == 1 {
			time.AfterFunc(200*time.Millisecond, interrupt)
		}
	}
	if results, err := batch.Run(ctx); len(results) != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d results and %v", len(results), err)
	}
}

func TestBadSpecs(t *testing.T) {
	one := []Script{{Run: "true"}}
	for want, spec := range map[string]Spec{
		"no scripts":     {},
		"is empty":       {Scripts: []Script{{Run: " "}}},
		"two scripts":    {Scripts: []Script{{Run: "true"}, {Name: "true", Run: "false"}}},
		"shell syntax":   {Scripts: []Script{{Run: "a | b"}}},
		"at least 50ms":  {Scripts: one, Interval: time.Millisecond},
		"negative":       {Scripts: one, RampUp: new(-time.Second)},
		"and not both":   {Scripts: one, Target: &Target{PID: 7, Run: "true"}},
		"needs either":   {Scripts: one, Target: &Target{Ready: "true"}},
		"not the id of":  {Scripts: one, Target: &Target{PID: -1}},
		"0s or at least": {Scripts: one, Background: new(time.Millisecond)},
	} {
		adaptertest.WantError(t, spec.Validate(), want)
	}
}
