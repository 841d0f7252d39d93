package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	heldSuite = `version: 1
runtimes: {a: {adapter: go}, b: {adapter: go}}
benchmarks:
  - {name: first, params: {n: [100]}, expect: 4950, go: {source: sum.go, function: Sum}}
  - {name: second, params: {n: [200]}, expect: 19900, go: {source: sum.go, function: Sum}}
`
	// The second benchmark stalls while the file "hold" exists, so that a test can
	// act at a known point however slow the machine is.
	heldSource = `package sum

import (
	"os"
	"time"
)

var released bool

func Sum(n int) (sum int) {
	for n == 200 && !released {
		if _, err := os.Stat("hold"); err != nil {
			released = true
		} else {
			os.WriteFile("holding", nil, 0o666)
			time.Sleep(20 * time.Millisecond)
		}
	}
	for i := range n {
		sum += i
	}
	return sum
}
`
)

// workshop is a folder with a small Go suite, whose runs a test can disturb.
type workshop struct {
	*testing.T
	dir string
}

func newWorkshop(t *testing.T) workshop {
	w := workshop{t, t.TempDir()}
	w.write("orchestrate.yaml", heldSuite)
	w.write("sum.go", heldSource)
	return w
}

func (w workshop) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workshop) path(name string) string { return filepath.Join(w.dir, name) }

func (w workshop) write(name, text string) { w.must(os.WriteFile(w.path(name), []byte(text), 0o666)) }

func (w workshop) read(name string) string {
	text, _ := os.ReadFile(w.path(name))
	return string(text)
}

func (w workshop) has(name string) bool {
	_, err := os.Stat(w.path(name))
	return err == nil
}

func (w workshop) await(what string, happened func() bool) {
	w.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatal("gave up waiting for", what)
		}
	}
}

// background is a running orchestrate, whose output goes to the file log.
type background struct {
	*exec.Cmd
	w   workshop
	log string
}

func (w workshop) start(args ...string) background {
	log, err := os.CreateTemp(w.dir, "log")
	w.must(err)
	defer log.Close()
	ctx, cancel := context.WithTimeout(w.Context(), 3*time.Minute)
	w.Cleanup(cancel)
	command := exec.CommandContext(ctx, "orchestrate", args...)
	command.Dir, command.Stdout, command.Stderr = w.dir, log, log
	command.Env = append(os.Environ(), w.marker())
	w.must(command.Start())
	return background{command, w, filepath.Base(log.Name())}
}

// marker gives the workshop a lock of its own, and identifies its processes.
func (w workshop) marker() string { return "ORCHESTRATE_LOCK=" + w.path("lock") }

func (w workshop) run(flags ...string) background {
	return w.start(slices.Concat(strings.Fields("run --preset fast --processes 2 --samples 3 --warmup 1 --output out.json"), flags)...)
}

// runHeld returns once the first benchmark is measured and the second has started.
func (w workshop) runHeld() background {
	w.write("hold", "")
	run := w.run()
	w.await("the second benchmark", func() bool { return w.has("holding") })
	if w.processes() < 2 {
		w.Fatal("the run's children cannot be seen")
	}
	return run
}

func (w workshop) release() { w.must(os.Remove(w.path("hold"))) }

func (b background) ends(code int, printed ...string) {
	b.w.Helper()
	_ = b.Wait()
	log := b.w.read(b.log)
	if b.ProcessState.ExitCode() != code || slices.ContainsFunc(printed, func(text string) bool { return !strings.Contains(log, text) }) {
		b.w.Fatalf("%v: %v, want code %d and %q in:\n%s", b.Args, b.ProcessState, code, printed, log)
	}
}

// kill also waits until no process that the run started is left.
func (b background) kill() {
	b.w.Helper()
	b.w.must(b.Process.Kill())
	_ = b.Wait()
	b.w.awaitNoProcess()
}

func (w workshop) awaitNoProcess() {
	w.Helper()
	w.await("the children to end", func() bool { return w.processes() == 0 })
}

func (w workshop) processes() (count int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range paths {
		if environment, _ := os.ReadFile(path); bytes.Contains(environment, []byte(w.marker())) {
			count++
		}
	}
	return count
}

func (w workshop) validReport() *schema.Report {
	w.Helper()
	w.start("validate", "out.json").ends(0)
	report, err := store.Read(w.path("out.json"))
	w.must(err)
	return report
}

// wholeReport insists on every set exactly once, and on no journal.
func (w workshop) wholeReport() *schema.Report {
	w.Helper()
	report := w.validReport()
	if report.Partial || len(report.Results) != 4 || w.has("out.json.journal") || w.has("out.json.journal.lock") {
		w.Fatalf("the run is not finished:\n%s", w.read("out.json"))
	}
	for _, result := range report.Results {
		if result.Status != schema.StatusOK || len(result.Processes) != 2 || result.Processes[0].Set != 0 || result.Processes[1].Set != 1 {
			w.Fatalf("%s on %s is not whole: %+v", result.Title(), result.Runtime, result)
		}
	}
	return report
}
