package main

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/schema"
)

var (
	kills    = flag.Int("kills", 4, "how many runs TestKillsAtRandomMoments kills")
	killSeed = flag.Uint64("kill-seed", 1, "the seed of its moments")
)

func TestASignalGivesAPartialReportThatResumes(t *testing.T) {
	t.Parallel()
	// Under nohup a run would inherit that SIGHUP is ignored. A signal that is caught is not inherited.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, unix.SIGHUP)
	defer signal.Stop(hangups)
	for _, ending := range []unix.Signal{unix.SIGINT, unix.SIGTERM, unix.SIGHUP, unix.SIGQUIT} {
		w := newWorkshop(t)
		run := w.runHeld()
		for range 3 { // A signal often arrives twice: by itself, and with its group.
			w.must(run.Process.Signal(ending))
			time.Sleep(time.Millisecond)
		}
		run.ends(130, "first", "artial", "--resume")
		w.awaitNoProcess()
		partial := w.validReport()
		if !partial.Partial || partial.Results[0].Summary == nil || partial.Results[2].Status != schema.StatusSkipped {
			t.Fatalf("after %v:\n%s", ending, w.read("out.json"))
		}
		w.write("limits.json", `{"version": 1, "platforms": {"*": {"first": {"p50": "10s"}}}}`)
		w.start("check", "out.json", "--thresholds", "limits.json").ends(1, "partial")

		w.release()
		w.run("--resume").ends(0, "complete sets of processes: 2")
		whole := w.wholeReport()
		if diff := cmp.Diff(partial.Results[0].Processes, whole.Results[0].Processes); diff != "" || *whole.Seed != *partial.Seed {
			t.Errorf("resuming changed the seed or earlier samples\n%s", diff)
		}
	}
}

func TestResumeAfterAKillAndATornRecord(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	w.write("out.json", "an earlier report")
	w.runHeld().kill()
	if w.read("out.json") != "an earlier report" {
		t.Error("the killed run touched its output")
	}
	journal := w.read("out.json.journal")
	w.write("out.json.journal", journal[:strings.LastIndex(journal, `"results"`)])
	w.release()
	w.run("--resume").ends(0, "complete sets of processes: 1")
	w.wholeReport()
}

// A limit on file size fails a write part way through, as a full disk does.
func TestResumeAfterAFullDisk(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	run := w.runHeld()
	room := uint64(len(w.read("out.json.journal")) + 100)
	w.must(unix.Prlimit(run.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: room, Max: room}, nil))
	w.release()
	run.ends(1, "cannot write out.json.journal", "cannot write out.json:", "--resume")
	if w.has("out.json") {
		t.Error("half a report was left")
	}
	w.run("--resume").ends(0, "complete sets of processes: 2")
	w.wholeReport()
}

func TestResumeRefusesAChangedRun(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	w.runHeld().kill()
	w.release()
	w.run("--resume", "--outliers", "mad").ends(1, "the settings changed (outliers: iqr, then mad)")
	w.run("--resume", "--filter", "first").ends(1, "second n=200 on a is no longer in the plan")
	w.run("--resume", "--seed", "-1").ends(1, "had seed")
	for _, edit := range []struct{ file, old, new, reason string }{
		{"sum.go", "sum += i", "sum = sum + i", "the sources or build of first n=100 on a changed"},
		{"orchestrate.yaml", "b: {adapter: go}", `b: {adapter: go, env: {GOGC: "50"}}`, "the suite changed"},
		{"out.json.journal", `"hostname":"`, `"hostname":"other-`, "the machine changed (hostname: other-"},
		{"out.json.journal", `"toolchain_version":"`, `"toolchain_version":"old-`, "the toolchain of first n=100 on a changed"},
	} {
		before := w.read(edit.file)
		w.write(edit.file, strings.Replace(before, edit.old, edit.new, 1))
		w.run("--resume").ends(1, edit.reason)
		w.write(edit.file, before)
	}
	w.run().ends(0, "--resume --output out.interrupted-1.json")
	w.run("--resume", "--output", "out.interrupted-1.json").ends(0, "complete sets of processes: 2")
}

func TestASecondRunWaitsUnlessAskedNotTo(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	first := w.runHeld()
	w.run("--no-lock", "--filter", "first", "--output", "beside.json").ends(0)
	w.run("--no-lock").ends(1, "another run is writing it")
	second := w.run()
	w.await("the second run to wait", func() bool { return strings.Contains(w.read(second.log), "waiting for another run") })
	released := time.Now()
	w.release()
	first.ends(0)
	second.ends(0)
	if started := w.wholeReport().StartedAt; started.Before(released) {
		t.Errorf("the second run started at %v, before the first could end at %v", started, released)
	}
}

func TestKillsAtRandomMoments(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	w.run().ends(0) // Fills the build cache, so that the next run has the usual length.
	start := time.Now()
	w.run().ends(0)
	length := time.Since(start)
	random, killed, resumed := rand.New(rand.NewPCG(*killSeed, 0)), 0, 0
	for killed < *kills {
		w.must(os.Remove(w.path("out.json")))
		if killed%4 == 3 { // This run is likely to be killed while it builds.
			w.write("sum.go", w.read("sum.go")+"// edited\n")
		}
		run := w.run()
		moment := time.Duration(random.Float64() * float64(length))
		time.Sleep(moment)
		run.kill()
		if run.ProcessState.Exited() {
			length = moment // Runs have become shorter than the one that was timed.
		} else {
			killed++
		}
		if w.has("out.json") {
			w.validReport()
		}
		again := w.run("--resume")
		again.ends(0)
		w.wholeReport()
		if strings.Contains(w.read(again.log), "resuming") {
			resumed++
		}
	}
	t.Logf("%d runs were killed, of which %d had a set to resume from", killed, resumed)
}

func TestARunOutlivesTheReaderOfItsOutput(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	reader, writer, err := os.Pipe()
	w.must(err)
	defer writer.Close()
	w.must(reader.Close())
	run := exec.CommandContext(t.Context(), "orchestrate", strings.Fields("run --processes 2 --samples 3 --warmup 1 --no-lock --output out.json --csv out.csv")...)
	run.Dir, run.Stdout, run.Stderr = w.dir, writer, writer
	w.must(run.Run())
	w.wholeReport()
	if !w.has("out.csv") {
		t.Error("the export was not written")
	}
}
