//go:build unix

package command

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
)

func contender(implementation Implementation, params ...string) adaptertest.Contender {
	return adaptertest.Contender{Adapter: Adapter, Implementation: &implementation, Params: adaptertest.Params(params...)}
}

func mustRun(t *testing.T, process adapters.Process, launches int64) adapters.Batch {
	t.Helper()
	batch, err := process.Run(t.Context(), adapters.Request{Ops: launches})
	if err != nil {
		t.Fatal(err)
	}
	return batch
}

func TestResults(t *testing.T) {
	for want, implementation := range map[string]Implementation{
		"":           {Run: "echo 42"},
		"int:42":     {Run: "echo ' {a}'", Result: ResultOutput},
		"float:-0.5": {Run: "echo -0.5", Result: ResultOutput},
		"bool:true":  {Run: "echo true", Result: ResultOutput},
		"string:007": {Run: "cat", Build: "sh -c 'echo 007 >in-42'", Input: "in-{a}", Result: ResultOutput, Output: new("007")},
		// The digest of "abc" is the first example of FIPS 180-2.
		"string:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad": {Run: "printf abc", Result: ResultDigest},
	} {
		mustRun(t, contender(implementation, "int:42").Returns(t, want), 2)
	}
}

func TestARuntimeSuppliesProgramArgumentsAndEnvironment(t *testing.T) {
	c := contender(Implementation{Run: `'echo $WORD'`, Result: ResultOutput})
	c.Runtime = adapters.Runtime{Path: "sh", Args: []string{"-c"}, Env: map[string]string{"WORD": "set"}}
	c.Returns(t, "string:set")
	c = contender(Implementation{Run: "echo a", Result: ResultOutput})
	c.Runtime.Args = []string{"b;c"}
	c.Returns(t, "string:a b;c")
}

func TestStepsSurroundEveryLaunchUntimed(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	process := contender(Implementation{
		Shell: "sh", Build: "printf b >>{a}", Prepare: "printf p >>{a}; sleep 0.1", Run: "printf r >>{a}", Cleanup: "printf c >>{a}; sleep 0.1",
	}, "string:"+log).Start(t)
	// The first launch of a small command is followed by one that finds its memory.
	mustRun(t, process, 1)
	before, _ := os.ReadFile(log)
	began := time.Now()
	batch := mustRun(t, process, 2)
	if untimed := time.Since(began) - time.Duration(batch.ElapsedNs); batch.Ops != 2 || batch.ElapsedNs <= 0 || untimed < 400*time.Millisecond {
		t.Errorf("%d launches took %.0f ns, leaving %v for four sleeps of 100 ms", batch.Ops, batch.ElapsedNs, untimed)
	}
	if got, _ := os.ReadFile(log); !strings.HasPrefix(string(got), "bprc") || string(got) != string(before)+"prcprc" {
		t.Errorf("the steps ran as %s", got)
	}
}

func TestFailures(t *testing.T) {
	for _, test := range []struct {
		implementation Implementation
		phrase, output string
		wrongResult    bool
	}{
		{Implementation{Run: "sh -c 'echo why >&2; exit 3'", Cleanup: "echo tidy"}, "exit code 3", "why", false},
		{Implementation{Run: "true", ExitCode: new(1)}, "exit code 0, expected 1", "", true},
		{Implementation{Run: "echo a", Output: new("")}, `printed "a", expected ""`, "a", true},
		{Implementation{Run: "echo a", OutputContains: "b"}, `does not contain "b"`, "a", true},
		{Implementation{Run: "echo >>n; grep -c '' n", Shell: "sh", Result: ResultOutput}, `"1" and a later one "2"`, "2", true},
		{Implementation{Run: "no-such-program"}, `cannot run "no-such-program"`, "", false},
		{Implementation{Run: "sh -c 'kill -9 $$'"}, "signal: killed", "", false},
		{Implementation{Run: "cat", Input: "missing"}, "missing", "", false},
		{Implementation{Run: "true", Prepare: "sh -c 'echo no; exit 2'"}, "in prepare: exit code 2", "no", false},
		{Implementation{Run: "true", Cleanup: "false"}, "in cleanup: exit code 1", "", false},
	} {
		process := contender(test.implementation).Start(t)
		_, err := process.Run(t.Context(), adapters.Request{Ops: 1})
		adaptertest.WantError(t, err, test.phrase)
		if output := process.Close().Output; errors.Is(err, adapters.ErrWrongResult) != test.wrongResult || output != test.output {
			t.Errorf("%s gave %v and printed %q", test.implementation.Run, err, output)
		}
	}
	contender(Implementation{Run: "true", Build: "false"}).Fails(t, "in build")
	contender(Implementation{Run: "echo {b}"}, "int:1").Fails(t, "{b}", "does not use the param {a}")
	contender(Implementation{Run: "seq 5000", Result: ResultOutput}).Fails(t, "result: digest")
}

func TestSecretsStayOutOfErrors(t *testing.T) {
	t.Setenv("TOKEN", "swordfish")
	c := contender(Implementation{Run: "printenv TOKEN", Output: new("other")})
	c.Runtime.Secrets = []string{"TOKEN"}
	_, err := c.Start(t).Run(t.Context(), adapters.Request{Ops: 1})
	adaptertest.WantError(t, err, `printed "[secret]"`)
}

func TestNothingOutlivesATimeoutOrAnInterruption(t *testing.T) {
	for _, want := range []error{adapters.ErrTimeout, context.Canceled} {
		// Reading a FIFO ends only when every process that holds it open has.
		job := adapters.Job{Dir: t.TempDir(), Implementation: &Implementation{Shell: "sh", Build: "mkfifo held", Run: "exec >held; sleep 300 & sleep 300"}}
		if errors.Is(want, adapters.ErrTimeout) {
			job.Timeout = 2 * time.Second
		}
		program, err := Adapter.Build(t.Context(), job)
		if err != nil {
			t.Fatal(err)
		}
		process, err := program.Launch(t.Context(), adapters.Launch{})
		if err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		released := make(chan error)
		go func() {
			held, _ := os.Open(filepath.Join(job.Dir, "held"))
			defer held.Close()
			if job.Timeout == 0 {
				interrupt()
			}
			_, err := io.ReadAll(held)
			released <- err
		}()
		if _, err := process.Run(ctx, adapters.Request{Ops: 1}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		select {
		case <-released:
		case <-time.After(30 * time.Second):
			t.Error("a descendant is still running")
		}
		interrupt()
		process.Close()
	}
}
