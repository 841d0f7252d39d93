package store

import (
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/schema"
)

const caseKey = "sieve\x00"

func anIdentity() Identity {
	return Identity{
		Seed: 7, StartedAt: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC),
		ToolVersion: "1.0", SuiteDigest: "abc",
		Settings:   schema.Settings{Samples: 30, Timeout: time.Minute},
		Machine:    schema.Machine{Hostname: "a", MemoryBytes: 8 << 30},
		Contenders: map[string]Contender{"sieve on go": {BuildDigest: "b1", ToolchainVersion: "1.26"}},
	}
}

func someSets(count int) []Set {
	var sets []Set
	for i := range count {
		process := schema.Process{Set: i, Samples: schema.Samples{ElapsedNs: []float64{100.5, float64(i)}}}
		sets = append(sets, Set{
			Index: i, Wall: time.Second, Versions: map[string]Versions{"go": {Runtime: "1.26"}},
			Results: []schema.Result{{Benchmark: "sieve", Runtime: "go", Status: "ok", Processes: []schema.Process{process}}},
		})
	}
	return sets
}

func open(t *testing.T, output string, resume bool) *Journal {
	t.Helper()
	j, err := OpenJournal(output, anIdentity(), resume)
	must(t, err)
	t.Cleanup(func() { must(t, j.Close()) })
	return j
}

// interrupt leaves, in a fresh working folder, the journal of out.json with some sets.
func interrupt(t *testing.T, sets int) {
	t.Chdir(t.TempDir())
	j := open(t, "out.json", false)
	for _, set := range someSets(sets) {
		must(t, j.CommitSet(caseKey, set))
	}
	must(t, j.Close())
}

func wantSets(t *testing.T, j *Journal, count int) {
	t.Helper()
	if diff := cmp.Diff(someSets(count), j.Sets(caseKey)); diff != "" {
		t.Fatal(diff)
	}
}

func TestResumeKeepsSetsSeedAndStart(t *testing.T) {
	interrupt(t, 2)
	later := anIdentity()
	later.Seed, later.StartedAt, later.Machine.MemoryBytes = 8, time.Now(), 8<<30-4096
	j, err := OpenJournal("out.json", later, true)
	must(t, err)
	wantSets(t, j, 2)
	if diff := cmp.Diff(anIdentity(), j.Identity()); diff != "" {
		t.Error(diff)
	}
	must(t, j.Remove())
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAJournalTornAtAnyByteKeepsItsWholeSets(t *testing.T) {
	interrupt(t, 2)
	whole := content(t, "out.json.journal")
	for length := range len(whole) + 1 {
		must(t, os.WriteFile("torn", []byte(whole[:length]), 0o666))
		found, err := readJournal("torn")
		must(t, err)
		want := min(2, max(0, strings.Count(whole[:length], "\n")-1))
		if diff := cmp.Diff(someSets(want), found.sets[caseKey]); diff != "" {
			t.Fatalf("torn at %d: %s", length, diff)
		}
	}
}

func TestResumeWritesOverATornRecord(t *testing.T) {
	interrupt(t, 2)
	whole := content(t, "out.json.journal")
	torn := whole[:strings.Index(whole, `"index":1`)] + "\x00\x00\x00\n"
	must(t, os.WriteFile("out.json.journal", []byte(torn), 0o666))
	j := open(t, "out.json", true)
	wantSets(t, j, 1)
	must(t, j.CommitSet(caseKey, someSets(2)[1]))
	must(t, j.Close())
	wantSets(t, open(t, "out.json", true), 2)
}

// fullDisk takes half of each write.
type fullDisk struct{ logFile }

func (d fullDisk) WriteAt(data []byte, offset int64) (int, error) {
	written, _ := d.logFile.WriteAt(data[:len(data)/2], offset)
	return written, syscall.ENOSPC
}

func TestAFullDiskCostsOnlyTheSetUnderWay(t *testing.T) {
	interrupt(t, 1)
	j := open(t, "out.json", true)
	j.file = fullDisk{j.file}
	wantError(t, j.CommitSet(caseKey, someSets(2)[1]), "cannot write out.json.journal: no space left on device")
	must(t, j.Close())
	wantSets(t, open(t, "out.json", true), 1)
}

func TestResumeNamesWhatChanged(t *testing.T) {
	interrupt(t, 1)
	before := content(t, "out.json.journal")
	for want, change := range map[string]func(*Identity){
		"the suite changed":                            func(id *Identity) { id.SuiteDigest = "x" },
		"settings changed (timeout: 1m0s, then 1s)":    func(id *Identity) { id.Settings.Timeout = time.Second },
		"the machine changed (hostname: a, then b)":    func(id *Identity) { id.Machine.Hostname = "b" },
		"it ran the whole plan, not shard 2 of 3":      func(id *Identity) { id.Shards = &schema.Shards{Count: 3, Held: []int{2}} },
		"sources or build of sieve on go changed":      func(id *Identity) { id.Contenders["sieve on go"] = Contender{"b2", "1.26"} },
		`of sieve on go changed from "1.26" to "1.27"`: func(id *Identity) { id.Contenders["sieve on go"] = Contender{"b2", "1.27"} },
		"sieve on go is no longer in the plan":         func(id *Identity) { id.Contenders = nil },
		"sieve on java is new in the plan":             func(id *Identity) { id.Contenders["sieve on java"] = Contender{} },
	} {
		identity := anIdentity()
		change(&identity)
		_, err := OpenJournal("out.json", identity, true)
		wantError(t, err, want)
	}
	if content(t, "out.json.journal") != before {
		t.Error("a refusal changed the journal")
	}
}

func TestALaterReleaseResumes(t *testing.T) {
	interrupt(t, 1)
	later := anIdentity()
	later.ToolVersion = "1.1"
	j, err := OpenJournal("out.json", later, true)
	must(t, err)
	wantSets(t, j, 1)
	must(t, j.Close())
}

func TestResumeStartsAfreshWhenNothingWasComplete(t *testing.T) {
	interrupt(t, 1)
	first, _, _ := strings.Cut(content(t, "out.json.journal"), "\n")
	must(t, os.WriteFile("out.json.journal", []byte(first+"\n"), 0o666))
	other := Identity{Seed: 99}
	j, err := OpenJournal("out.json", other, true)
	must(t, err)
	if j.Identity().Seed != 99 || !strings.Contains(j.Notice(), "starting afresh") {
		t.Errorf("seed %d, notice %q", j.Identity().Seed, j.Notice())
	}
	must(t, j.Close())
	if exists("out.json.journal") {
		t.Error("a journal without a set was kept")
	}
}

func TestResumeRefusesWhatItCannotRead(t *testing.T) {
	t.Chdir(t.TempDir())
	for first, want := range map[string]string{
		`{"format":"orchestrate-journal","version":2,"identity":[]}`: "journal format 2",
		"dear diary": "not that of a journal",
	} {
		must(t, os.WriteFile("out.json.journal", []byte(first+"\n"), 0o666))
		_, err := OpenJournal("out.json", anIdentity(), true)
		wantError(t, err, want)
	}
}

func TestAFreshRunSetsEarlierJournalsAside(t *testing.T) {
	interrupt(t, 2)
	j := open(t, "out.json", false)
	wantSets(t, j, 0)
	if !strings.Contains(j.Notice(), "--resume --output out.interrupted-1.json") {
		t.Errorf("notice is %q", j.Notice())
	}
	must(t, j.CommitSet(caseKey, someSets(1)[0]))
	must(t, j.Close())
	open(t, "out.json", false)
	wantSets(t, open(t, "out.interrupted-1.json", true), 2)
	wantSets(t, open(t, "out.interrupted-2.json", true), 1)
}

func TestTwoRunsCannotShareAJournal(t *testing.T) {
	interrupt(t, 1)
	open(t, "out.json", true)
	for _, resume := range []bool{true, false} {
		_, err := OpenJournal("out.json", anIdentity(), resume)
		wantError(t, err, "cannot write out.json: another run is writing it")
	}
}

func TestADeviceGetsNoJournal(t *testing.T) {
	j := open(t, os.DevNull, false)
	must(t, j.CommitSet(caseKey, someSets(1)[0]))
	if j.Resumable() || exists(os.DevNull+".journal") {
		t.Error("a journal was kept")
	}
	_, err := OpenJournal(os.DevNull, anIdentity(), true)
	wantError(t, err, "no journal is kept")
}
