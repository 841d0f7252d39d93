package jmh

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/harness/driver/drivertest"
	"github.com/orchestrate/orchestrate/schema"
)

// Times are held only against the sleeps in Cases.java, which no load can shorten.

var titles = []string{
	"Cases.allocate n=10 text=a,b", "Cases.allocate n=20 text=a,b", "Cases.broken", "Cases.count", "Cases.pair", "Cases.queue", "Cases.shot",
	"Cases.sort", "Cases.unbalanced", "Cases.withExecutor",
}

func project(t *testing.T, version string) adapters.Path {
	t.Helper()
	pom, err := os.ReadFile("../../../examples/harnesses/jmh/pom.xml")
	if err != nil {
		t.Fatal(err)
	}
	cases, err := os.ReadFile("testdata/Cases.java")
	if err != nil {
		t.Fatal(err)
	}
	dir := adaptertest.Tree(t, map[string]string{"pom.xml": strings.Replace(string(pom), "1.37", version, 1), "src/main/java/target/Cases.java": string(cases)})
	adaptertest.KeepsTree(t, dir)
	return adapters.Path(dir)
}

func program(t *testing.T, one *drivertest.Suite, notes ...string) adapters.Program {
	t.Helper()
	program, err := Adapter.Build(t.Context(), one.Job)
	if err != nil {
		t.Fatal(err)
	}
	var codes []string
	for _, note := range program.Notes {
		codes = append(codes, note.Code)
	}
	if !slices.Equal(codes, notes) {
		t.Errorf("the notes are %v, want %v", program.Notes, notes)
	}
	return program
}

// step returns the second of two batches, and the version of the harness.
func step(t *testing.T, program adapters.Program, ops int64) (batch adapters.Batch, version string) {
	t.Helper()
	process, err := program.Launch(t.Context(), adapters.Launch{})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	for range 2 {
		if batch, err = process.Run(t.Context(), adapters.Request{Ops: ops}); err != nil {
			t.Fatal(err)
		}
	}
	return batch, process.Info().HarnessVersion
}

func atLeast(t *testing.T, nsPerOp, want float64) {
	t.Helper()
	if nsPerOp < want {
		t.Errorf("%v ns for an operation that sleeps %v ns", nsPerOp, want)
	}
}

// allocating has a param that the annotation does not list, and args that contradict @Fork.
func allocating(t *testing.T, implementation Implementation) *drivertest.Suite {
	t.Helper()
	implementation.Selection = driver.Selection{Benchmark: "Cases.allocate"}
	one := drivertest.New(t, Adapter, &implementation, formats.Param("n", "1000000")).Lists(t, "n=1000000 text=a,b")["n=1000000 text=a,b"]
	one.Job.Runtime.Args = []string{"-Dours=2", "-XX:+UseSerialGC"}
	return one
}

func TestStepped(t *testing.T) {
	for _, version := range []string{"1.37", "1.22"} {
		t.Run(version, func(t *testing.T) {
			dir := project(t, version)
			listed := drivertest.New(t, Adapter, &Implementation{Project: dir}).Lists(t, titles...)

			_, err := program(t, listed["Cases.broken"]).Launch(t.Context(), adapters.Launch{})
			adaptertest.WantError(t, err, "broken on purpose")

			adaptertest.WantError(t, listed["Cases.unbalanced"].Step(t).Err, "the books do not add up")

			batch, harness := step(t, program(t, allocating(t, Implementation{Project: dir})), 10)
			atLeast(t, batch.ElapsedNs/float64(batch.Ops), 2e6)
			if bytes := batch.Readings[schema.AllocBytes] / float64(batch.Ops); bytes < 1e6 || bytes > 1.1e6 || batch.Ops < 8 {
				t.Errorf("%v bytes in each of %d operations, want a million in about 10", bytes, batch.Ops)
			}
			if batch.Readings[schema.Compiled] == 0 || harness != "JMH "+version {
				t.Errorf("%s gave %v", harness, batch.Readings)
			}

			batch, _ = step(t, program(t, listed["Cases.shot"], "harness-operation"), 3)
			atLeast(t, batch.ElapsedNs/3, 4e6)
			if _, counted := batch.Readings[schema.AllocBytes]; counted || batch.Ops != 3 {
				t.Errorf("3 shots gave %+v", batch)
			}
			if _, err := os.Stat(filepath.Join(listed["Cases.shot"].Job.Dir, "torn-down")); err != nil {
				t.Errorf("the trial was not torn down: %v", err)
			}

			counting := program(t, listed["Cases.count"], "harness-operation")
			batch, _ = step(t, counting, 50)
			atLeast(t, batch.ElapsedNs/float64(batch.Ops), 1e5)
			hits, steps := batch.Readings[schema.Custom("hits/op")], batch.Readings[schema.Custom("steps/op")]
			if hits != 3 || math.Abs(steps-0.5) > 1e-9 || batch.Ops%10 != 0 || batch.Readings[schema.AllocBytes] > 1e6 || counting.LeastBatch == 0 {
				t.Errorf("want 3 hits and half a step in each tenth of a call, in long batches without the set-up's 5 MB; got %+v", batch)
			}

			batch, _ = step(t, program(t, listed["Cases.pair"], "harness-operation"), 20)
			atLeast(t, batch.ElapsedNs/float64(batch.Ops), 1e6)

			const sort = "^own target/Cases.sort > "
			profiled := profiletest.Start(t, program(t, listed["Cases.sort"]))
			profiled.Shows(t, adapters.ProfileCPU, 20, "Shuffled.", sort+"library java.util/Arrays.sort")
			profiled.Shows(t, adapters.ProfileAlloc, 20, "Shuffled.", sort+"library java.util/Arrays.copyOf")
		})
	}
}

func TestNative(t *testing.T) {
	dir := project(t, "1.37")
	unasked := drivertest.New(t, Adapter, &Implementation{Project: dir}).Lists(t, titles...)
	if got := program(t, unasked["Cases.withExecutor"]); got.Launch != nil || !strings.Contains(got.OwnLoop.Reason, "-Djmh.executor") {
		t.Errorf("an executor must be left to JMH, got %+v", got.OwnLoop)
	}
	unasked["Cases.withExecutor"].Drive(t)
	group := unasked["Cases.queue"]
	if program(t, group, "harness-operation").OwnLoop.Reason == "" {
		t.Error("a group must run in JMH's own loop")
	}
	members := group.Drive(t).Process.Samples.Readings
	atLeast(t, members[schema.Custom("ns/put")][0], 1e6)
	atLeast(t, members[schema.Custom("ns/take")][0], 5e6)

	listed := drivertest.New(t, Adapter, &Implementation{Project: dir, Native: true}).Lists(t, titles...)
	_, err := listed["Cases.broken"].Try(t)
	adaptertest.WantError(t, err, "target.Cases.broken failed", "broken on purpose")
	shots := listed["Cases.shot"].Drive(t).Process.Samples
	atLeast(t, shots.NsPerOp(0), 4e6)

	one := allocating(t, Implementation{Project: dir, Native: true})
	program(t, one)
	driven := one.Drive(t)
	atLeast(t, driven.Process.Samples.NsPerOp(0), 2e6)
	if got := drivertest.Allocated(driven); got < 1e6 || got > 1.5e6 || driven.HarnessVersion != "JMH 1.37" {
		t.Errorf("%s gave %v bytes per operation, want a million", driven.HarnessVersion, got)
	}
}

func TestNotAJar(t *testing.T) {
	_, err := drivertest.New(t, Adapter, &Implementation{Jar: "jmh.go"}).Try(t)
	adaptertest.WantError(t, err, "jmh.go is not a jar")
}

func TestDiscover(t *testing.T) {
	const benchmark = "import org.openjdk.jmh.annotations.*;\nclass A {\n  @Benchmark public void run() {}\n}"
	dir := adaptertest.Tree(t, map[string]string{
		"pom.xml":                            "<project><artifactId>top</artifactId><modules><module>a</module><module>b</module></modules></project>",
		"a/pom.xml":                          "<project/>",
		"a/src/main/java/A.java":             benchmark,
		"b/pom.xml":                          "<project/>",
		"b/src/test/java/A.java":             benchmark,
		"tools/settings.gradle.kts":          "",
		"tools/perf/src/jmh/java/A.java":     benchmark,
		"other/pom.xml":                      "<project/>",
		"other/src/main/java/A.java":         strings.Replace(benchmark, "@Benchmark", "// @Benchmark", 1),
		"other/src/main/resources/A.java":    benchmark,
		"other/target/generated/Copied.java": benchmark,
	})
	for folder, want := range map[string][]adapters.Found{
		".":     {{Name: "jmh", Keys: map[string]any{"project": "."}}, {Name: "tools", Keys: map[string]any{"project": "tools"}}},
		"b":     {{Name: "jmh", Keys: map[string]any{"project": "."}}},
		"other": nil,
	} {
		if found, err := Adapter.Discover(t.Context(), filepath.Join(dir, folder)); err != nil || !reflect.DeepEqual(found, want) {
			t.Errorf("in %s found %v and %v, want %v", folder, found, err, want)
		}
	}
}
