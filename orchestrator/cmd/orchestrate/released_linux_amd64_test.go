package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/orchestrator/internal/usage"
)

// A build's digest covers the platform, so the journal resumes only on its own.
func TestAReleasedJournalResumes(t *testing.T) {
	dir := t.TempDir()
	machine, err := json.Marshal(usage.Machine())
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{
		"harness.sh":       releasedFile(t, "harness.sh"),
		"orchestrate.yaml": releasedFile(t, "orchestrate.yaml"),
		"out.json.journal": regexp.MustCompile(`\{"hostname":[^}]*\}`).ReplaceAllLiteral(releasedFile(t, "unfinished.jsonl"), machine),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	orchestrate(t, dir, "run", "--resume", "--no-lock", "--output", "out.json")
	orchestrate(t, dir, "validate", "out.json")

	before, err := store.Read(filepath.Join(released, "unfinished.json"))
	if err != nil {
		t.Fatal(err)
	}
	after, err := store.Read(filepath.Join(dir, "out.json"))
	if err != nil {
		t.Fatal(err)
	}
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
