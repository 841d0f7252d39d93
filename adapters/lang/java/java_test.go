package java

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/schema"
)

var jdks = []string{"17", "25"}

func contender(t *testing.T, function adapters.Function, params ...string) adaptertest.Contender {
	t.Helper()
	if function.Source == "" {
		source, err := filepath.Abs("testdata/Work.java")
		if err != nil {
			t.Fatal(err)
		}
		function.Source = adapters.Path(source)
	}
	return adaptertest.Contender{Adapter: Adapter, Implementation: &Implementation{Function: function}, Params: adaptertest.Params(params...)}
}

func run(t *testing.T, process adapters.Process, ops int64) adapters.Batch {
	t.Helper()
	batch, err := process.Run(t.Context(), adapters.Request{Ops: ops})
	if err != nil {
		t.Fatal(err)
	}
	return batch
}

func TestWaysToNameAFunction(t *testing.T) {
	for _, name := range []string{"twice", "Work.twice", "example.Work.twice", "Work.Inner.twice", "Work.twiceLater"} {
		contender(t, adapters.Function{Function: name}, "int:21").Returns(t, "int:42")
	}
}

func TestByteArraysAndLists(t *testing.T) {
	contender(t, adapters.Function{Function: "result"}).ReturnsDigests(t)
}

func TestMistakes(t *testing.T) {
	contender(t, adapters.Function{Function: "Work.twise"}).Fails(t, "no public static method twise", "twice")
	contender(t, adapters.Function{Function: "Nowhere.twice"}).Fails(t, "no class Nowhere")
	contender(t, adapters.Function{Function: "twice"}, "float:1.5").Fails(t, "twice(int) cannot take (1.5)")
	contender(t, adapters.Function{Function: "twice"}, "int:5000000000").Fails(t, "cannot take (5000000000)")
	contender(t, adapters.Function{Function: "fail"}).Fails(t, "IllegalStateException: no luck", "Work.java:")

	dir := adaptertest.Tree(t, map[string]string{"Bad.java": "class Bad {\n  Missing m;\n}"})
	contender(t, adapters.Function{Source: adapters.Path(filepath.Join(dir, "Bad.java")), Function: "run"}).
		Fails(t, "Bad.java:2", "cannot find symbol", "under sources")
}

func TestOneBuildServesEveryJDKAndFunction(t *testing.T) {
	var digests []string
	for i, function := range []string{"twice", "roots"} {
		c := contender(t, adapters.Function{Function: function})
		c.Runtime.Version = jdks[i]
		program, err := c.Build(t)
		if err != nil {
			t.Fatal(err)
		}
		digests = append(digests, program.Build.Digest)
	}
	if digests[0] != digests[1] {
		t.Errorf("the digests differ: %v", digests)
	}
}

func TestCodeThatNeedsANewerJDK(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{"New.java": "class New { public static int run() { return Math.clamp(9, 1, 5); } }"})
	c := contender(t, adapters.Function{Source: adapters.Path(filepath.Join(dir, "New.java")), Function: "run"})
	c.Runtime.Version = "25"
	c.Returns(t, "int:5")
}

func TestProjectWithSourcesAndJars(t *testing.T) {
	t.Setenv("LC_ALL", "xx_XX.UTF-8") // With a locale that is not installed, Java cannot open the tree's name unaided.
	dir := adaptertest.Tree(t, map[string]string{
		"App.java":             "public class App { public static int run() { return util.Helper.TEN + example.Work.twice(1); } }",
		"src/util/Helper.java": "package util; public class Helper { public static final int TEN = 10; }",
		"lib/notes.txt":        "not a jar",
	})
	library := contender(t, adapters.Function{}).Implementation.(*Implementation)
	jdk, err := Adapter.Find(t.Context(), adapters.Runtime{})
	if err != nil {
		t.Fatal(err)
	}
	classes, _, err := compileBenchmark(t.Context(), adapters.Job{Toolchain: jdk}, library, nil)
	if err != nil {
		t.Fatal(err)
	}
	jar := exec.Command(filepath.Join(filepath.Dir(jdk.Path), "jar"), "cf", filepath.Join(dir, "lib", "work.jar"), "-C", classes, ".")
	jar.Env = append(jar.Environ(), toolchain.JavaEnv()...)
	if printed, err := jar.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	adaptertest.KeepsTree(t, dir)

	app := &Implementation{
		Function:  adapters.Function{Source: adapters.Path(filepath.Join(dir, "App.java")), Function: "App.run"},
		Sources:   []adapters.Path{adapters.Path(filepath.Join(dir, "src"))},
		Classpath: []string{filepath.Join(dir, "lib", "*")},
	}
	adaptertest.Contender{Adapter: Adapter, Implementation: app}.Returns(t, "int:12")

	compiled := &Implementation{Function: adapters.Function{Function: "example.Work.twice"}, Classpath: []string{classes}}
	adaptertest.Contender{Adapter: Adapter, Implementation: compiled, Params: adaptertest.Params("int:4")}.Returns(t, "int:8")

	compiled.Classpath = []string{"target/*.jar"}
	adaptertest.Contender{Adapter: Adapter, Implementation: compiled}.Fails(t, `nothing matches the classpath entry "target/*.jar"`)
}

// compiled returns a batch from code that the last tier has compiled: -Xbatch
// makes the VM wait for its compiler, however busy the machine is.
func compiled(t *testing.T, jdk, function, param string) adapters.Batch {
	t.Helper()
	c := contender(t, adapters.Function{Function: function}, param)
	c.Runtime = adapters.Runtime{Version: jdk, Args: []string{"-Xbatch"}}
	process := c.Start(t)
	first := run(t, process, 1)
	for range 20 {
		run(t, process, 10_000)
	}
	last := run(t, process, 1_000_000)
	if last.Readings[schema.Compiled] <= first.Readings[schema.Compiled] {
		t.Errorf("compiled stayed at %v", last.Readings[schema.Compiled])
	}
	return last
}

func TestTheCompilerCannotRemoveTheWork(t *testing.T) {
	for _, jdk := range jdks {
		// Twelve square roots in a chain take far longer than this on any processor,
		// and a loop without them far less.
		roots := compiled(t, jdk, "roots", "float:1e300")
		if ns := roots.ElapsedNs / float64(roots.Ops); ns < 5 {
			t.Errorf("JDK %s: a call takes %.2f ns, so it was hoisted, folded or dropped", jdk, ns)
		}
		if bytes := roots.Readings[schema.AllocBytes] / float64(roots.Ops); bytes > 0.01 {
			t.Errorf("JDK %s: a call allocates %v bytes, so something is boxed", jdk, bytes)
		}
		// A header of 16 bytes and two longs, which escape analysis would remove if unused.
		pair := compiled(t, jdk, "pair", "int:1")
		if bytes := pair.Readings[schema.AllocBytes] / float64(pair.Ops); bytes < 31.9 || bytes > 32.1 {
			t.Errorf("JDK %s: a call allocates %v bytes, want 32", jdk, bytes)
		}
	}
}

func TestEveryCollectorCountsACollectionOnce(t *testing.T) {
	for _, jdk := range jdks {
		for _, collector := range []string{"Serial", "Parallel", "G1", "Z", "Shenandoah"} {
			t.Run(collector+jdk, func(t *testing.T) {
				t.Parallel()
				c := contender(t, adapters.Function{Function: "collect"})
				c.Runtime = adapters.Runtime{Version: jdk, Args: []string{"-XX:+Use" + collector + "GC", "-Xms512m", "-Xmx512m"}}
				process := c.Start(t)
				if version := process.Info().RuntimeVersion; !strings.HasPrefix(version, jdk) {
					t.Errorf("ran on %s", version)
				}
				const calls = 4
				batch := run(t, process, calls)
				want := float64(calls)
				if collector+jdk == "Parallel17" {
					want *= 2 // It empties the young generation in a collection of its own.
				}
				if got := batch.Readings[schema.GCCount]; got != want {
					t.Errorf("%v collections, want %v", got, want)
				}
				// The VM counts whole milliseconds for each of up to three beans.
				if pause, known := batch.Readings[schema.GCPauseNs]; !known || pause > batch.ElapsedNs+3e6 {
					t.Errorf("paused for %v ns of %v", pause, batch.ElapsedNs)
				}
			})
		}
	}
}
