package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// resumeReleased finishes the released journal, as if it had been written on this machine.
// A build's digest covers the platform, which is why this file is for one only.
func resumeReleased(t *testing.T, name string, harness []byte) (before, after *schema.Report) {
	t.Helper()
	dir := t.TempDir()
	machine, err := json.Marshal(usage.Machine())
	if err != nil {
		t.Fatal(err)
	}
	for file, content := range map[string][]byte{
		"harness.sh":       harness,
		"orchestrate.yaml": releasedFile(t, "orchestrate.yaml"),
		"out.json.journal": regexp.MustCompile(`\{"hostname":[^}]*\}`).ReplaceAllLiteral(releasedFile(t, name+".jsonl"), machine),
	} {
		if err := os.WriteFile(filepath.Join(dir, file), content, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	orchestrate(t, dir, "run", "--resume", "--no-lock", "--output", "out.json")
	orchestrate(t, dir, "validate", "out.json")

	before, err = store.Read(filepath.Join(released, name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	after, err = store.Read(filepath.Join(dir, "out.json"))
	if err != nil {
		t.Fatal(err)
	}
	return before, after
}

func TestAReleasedJournalResumes(t *testing.T) {
	for _, name := range []string{"unfinished", "63ba447/unfinished"} {
		t.Run(name, func(t *testing.T) { checkResumes(t, name) })
	}
}

func checkResumes(t *testing.T, name string) {
	before, after := resumeReleased(t, name, releasedFile(t, "harness.sh"))
	for i, kept := range before.Results {
		processes := after.Results[i].Processes
		if len(processes) != 3 {
			t.Fatalf("%s on %s has %d processes, want 3", kept.Benchmark, kept.Runtime, len(processes))
		}
		if diff := cmp.Diff(kept.Processes, slices.Clip(processes[:len(kept.Processes)])); diff != "" {
			t.Error(diff)
		}
	}
	if runtime := after.Runtimes[0]; after.Partial || runtime.Version != "1.2.3" || runtime.HarnessVersion != "7" {
		t.Errorf("partial: %v, runtime: %+v", after.Partial, runtime)
	}
}

func TestAReleasedJournalOfOtherBuildsKeepsItsFinishedCasesAndMixesNone(t *testing.T) {
	before, after := resumeReleased(t, "unfinished", append(releasedFile(t, "harness.sh"), "# changed\n"...))
	finished, begun := after.Results[0].Processes, after.Results[2].Processes
	if diff := cmp.Diff(before.Results[0].Processes, finished); diff != "" {
		t.Error(diff)
	}
	if len(begun) != 3 || cmp.Equal(before.Results[2].Processes[0], begun[0]) || len(after.Warnings) != 1 || after.Warnings[0].Code != "other-release" {
		t.Errorf("the case that was only begun has %d processes, and the warnings are %v", len(begun), after.Warnings)
	}
}
