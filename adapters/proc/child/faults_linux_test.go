package child_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

func TestCrashAndExhaustionInEachPhase(t *testing.T) {
	for fault, reason := range map[string]string{"crash": "segmentation fault", "exhaust": "MemoryError"} {
		python("big "+fault).Fails(t, "in setup", reason)
		python(fault).Fails(t, "in the first call", reason)
		_, err := python("fail_later", "string:"+fault).Start(t).Run(t.Context(), adapters.Request{Ops: 1})
		adaptertest.WantError(t, err, reason)
	}
}

func script(t *testing.T, text string) error {
	t.Helper()
	job := adapters.Job{Dir: adaptertest.Tree(t, map[string]string{"child.sh": `exec 3<"$ORCHESTRATE_REQUESTS" 4>"$ORCHESTRATE_REPLIES"; ` + text}), Timeout: time.Minute}
	_, err := child.Program(job, child.Command{Path: "sh", Args: []string{"child.sh"}}, schema.Build{}).Launch(t.Context(), adapters.Launch{})
	return err
}

func TestBrokenProtocol(t *testing.T) {
	for text, reason := range map[string]string{
		`exit 3`:                               "exit status 3",
		`echo garbage >&4; sleep 300`:          `"garbage" is not a reply`,
		`echo '{"protocol":2}' >&4; sleep 300`: "speaks protocol 2",
		`cat /dev/zero >&4`:                    "longer than 32 MiB",
		`sleep 300 & exit 4`:                   "exit status 4",
	} {
		adaptertest.WantError(t, script(t, text), reason)
	}
}

func TestEndlessLoopThatIgnoresSignals(t *testing.T) {
	spin := python("spin")
	job := adapters.Job{Runtime: spin.Runtime, Implementation: spin.Implementation, Timeout: time.Second}
	job.Toolchain, _ = spin.Adapter.Find(t.Context(), spin.Runtime)
	program, _ := spin.Adapter.Build(t.Context(), job)
	if _, err := program.Launch(t.Context(), adapters.Launch{}); !errors.Is(err, adapters.ErrTimeout) {
		t.Errorf("got %v", err)
	}
}

func TestGigabyteOfOutput(t *testing.T) {
	if output := python("flood").Start(t).Close().Output; len(output) > 9000 || !strings.HasSuffix(output, "the end") {
		t.Errorf("kept %d bytes, or not the end", len(output))
	}
}

func TestStandardInputIsEmpty(t *testing.T) { python("read_input").Returns(t, "string:") }

func TestSecretsAreHiddenEvenAtACut(t *testing.T) {
	t.Setenv("TOKEN", "QQQ-QQQ-QQZ")
	leak := python("leak")
	leak.Runtime.Secrets = []string{"TOKEN"}
	_, err := leak.Try(t)
	adaptertest.WantError(t, err, "RuntimeError: [secret]")
	failure, _ := errors.AsType[*adapters.Failure](err)
	if output := failure.Output; strings.ContainsAny(output, "QZ") || !strings.Contains(output, "omitted") {
		t.Errorf("kept %q", output)
	}
}

func wantGone(t *testing.T, pids ...string) {
	t.Helper()
	for _, pid := range pids {
		for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
			if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err != nil || strings.Contains(string(stat), ") Z ") {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("still there: %s", stat)
			}
		}
	}
}

func TestCloseEndsSuspendedGrandchildren(t *testing.T) {
	process := python("spawn").Start(t)
	if err := process.Suspend(); err != nil {
		t.Fatal(err)
	}
	process.Close()
	wantGone(t, fmt.Sprint(process.Info().PID), process.Info().Value.Text)
}

// The test binary stands in for the orchestrator, by running this test again.
func TestNothingOutlivesAKilledOrchestrator(t *testing.T) {
	if mode := os.Getenv("STAND_IN"); mode != "" {
		process := python("spawn").Start(t)
		if mode == "suspended" && process.Suspend() != nil {
			t.Fatal("cannot suspend")
		}
		fmt.Println(process.Info().PID, process.Info().Value.Text)
		time.Sleep(time.Minute)
	}
	for _, mode := range []string{"running", "suspended"} {
		standIn := exec.Command(os.Args[0], "-test.run", t.Name())
		standIn.Env = append(os.Environ(), "STAND_IN="+mode, "TMPDIR="+t.TempDir())
		printed, _ := standIn.StdoutPipe()
		if err := standIn.Start(); err != nil {
			t.Fatal(err)
		}
		var pid, grandchild int
		_, err := fmt.Fscan(printed, &pid, &grandchild)
		_, _ = standIn.Process.Kill(), standIn.Wait()
		if err != nil {
			t.Fatal(err)
		}
		wantGone(t, fmt.Sprint(pid), fmt.Sprint(grandchild))
	}
}
