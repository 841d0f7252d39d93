//go:build windows

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// These tests run on Windows, or under Wine through scripts/test-windows.

func TestWindowsScripts(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/windows")
}

const heldSuite = `version: 1
benchmarks:
  - {name: first, js: {source: work.mjs, function: first}}
  - {name: second, js: {source: work.mjs, function: second}}
`

// heldWork never returns from second while the file hold exists. Before that it
// starts a process that Node will not end, and writes the ids of both.
const heldWork = `import { spawn } from "node:child_process";
import { existsSync, renameSync, writeFileSync } from "node:fs";
const held = existsSync("hold");
export const first = () => 1;
export function second() {
  if (!held) return 2;
  const { pid } = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { detached: true, stdio: "ignore" });
  writeFileSync("ids.part", process.pid + " " + pid);
  renameSync("ids.part", "ids");
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}
`

func TestWindowsAKilledRunLeavesNoChildAndResumes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, content := range map[string]string{"orchestrate.yaml": heldSuite, "work.mjs": heldWork, "hold": ""} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	orchestrate := func(line string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "orchestrate", strings.Fields(line)...)
		cmd.Dir = dir
		return cmd
	}
	const run = "run --processes 2 --samples 2 --warmup 1 --no-lock --output out.json"

	killed := orchestrate(run)
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	children := awaitProcesses(t, filepath.Join(dir, "ids"))
	if err := killed.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = killed.Wait()
	for _, child := range children {
		if event, err := windows.WaitForSingleObject(child, 30_000); event != windows.WAIT_OBJECT_0 {
			t.Errorf("a child outlived the run (%v)", errors.Join(err, windows.TerminateProcess(child, 1)))
		}
	}

	if err := os.Remove(filepath.Join(dir, "hold")); err != nil {
		t.Fatal(err)
	}
	if printed, err := orchestrate(run + " --resume").CombinedOutput(); err != nil || !strings.Contains(string(printed), "complete sets of processes: 2") {
		t.Fatalf("resuming gave %v:\n%s", err, printed)
	}
	if printed, err := orchestrate("validate out.json").CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, printed)
	}
}

// awaitProcesses opens the running processes whose ids a file will hold.
func awaitProcesses(t *testing.T, path string) (processes []windows.Handle) {
	t.Helper()
	ids, err := os.ReadFile(path)
	for deadline := time.Now().Add(2 * time.Minute); err != nil; ids, err = os.ReadFile(path) {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(50 * time.Millisecond)
	}
	for text := range strings.FieldsSeq(string(ids)) {
		id, _ := strconv.ParseUint(text, 10, 32)
		process, err := windows.OpenProcess(windows.SYNCHRONIZE|windows.PROCESS_TERMINATE, false, uint32(id))
		if err != nil {
			t.Fatalf("process %s: %v", text, err)
		}
		t.Cleanup(func() { _ = windows.CloseHandle(process) })
		processes = append(processes, process)
	}
	return processes
}
