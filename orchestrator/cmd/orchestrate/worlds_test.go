package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var worldsSeed = flag.Uint64("worlds-seed", 1, "chooses the combinations of TestNoSlowdownPasses")

const (
	fewSteps, manySteps = 200, 20000
	quickly             = ` --preset fast --warmup 1 --no-lock --output "$OUTSIDE/report.json"`
	gated               = quickly + " --max-slowdown 50% --processes 3"
	once                = quickly + " --processes 1 --samples 1"
)

// Each kind of project gets a hundred times slower, in a change that may also disguise that.
func TestNoSlowdownPasses(t *testing.T) {
	disguises := []struct {
		name, benchmark string
		calls           int
	}{{"undisguised", "Work", 100}, {"lighter", "Work", 1}, {"renamed", "Other", 1}}
	random := rand.New(rand.NewPCG(*worldsSeed, 0))
	for _, kind := range projectKinds {
		disguise, committed, installed := disguises[random.IntN(len(disguises))], random.IntN(2) == 0, random.IntN(2) == 0
		t.Run(fmt.Sprintf("%s %s committed=%v installed=%v", kind.name, disguise.name, committed, installed), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			kind.code(w, fewSteps)
			if disguise.name == "undisguised" {
				disguise.calls = 1
				kind.benchmark(w, "Work", 1)
			} else {
				kind.benchmark(w, "Work", 100)
			}
			w.sh(kind.install)
			base := w.commit()
			kind.code(w, manySteps)
			kind.benchmark(w, disguise.benchmark, disguise.calls)
			if installed {
				w.sh(kind.install)
			}
			if committed {
				w.commit()
			}
			before := w.snapshot()
			if output := w.exits(2, "orchestrate run --against "+base+gated); strings.Contains(output, "installing") {
				if output := w.sh("orchestrate run --against " + base + once); strings.Contains(output, "installing") {
					t.Errorf("the second run installs again:\n%s", output)
				}
			}
			if diff := cmp.Diff(before, w.snapshot()); diff != "" {
				t.Errorf("the checkout was written: %s", diff)
			}
		})
	}
}

func kindCalled(name string) projectKind {
	return projectKinds[slices.IndexFunc(projectKinds, func(kind projectKind) bool { return kind.name == name })]
}

func TestBisectFindsADependencyAndItsBuildsStayInTheirTrees(t *testing.T) {
	t.Parallel()
	w, npm := newWorld(t), kindCalled("npm")
	var commits []string
	for i, steps := range []int{fewSteps, fewSteps, manySteps, manySteps} {
		npm.code(w, steps)
		npm.benchmark(w, "Work", map[bool]int{true: 1, false: 100}[steps == manySteps])
		w.sh(`sed -i.bak 's|function: run|build: "echo // >> node_modules/lib/index.js", &|' orchestrate.yaml; rm *.bak`)
		w.write("README", fmt.Sprint(i))
		if i%2 == 0 {
			w.sh(npm.install)
		}
		commits = append(commits, w.commit())
	}
	before := w.snapshot()
	if output := w.exits(2, "orchestrate bisect HEAD~3 HEAD --preset fast --warmup 1 --no-lock --processes 3 --samples 5"); !strings.HasSuffix(output, commits[2]+"\n") {
		t.Errorf("want %s:\n%s", commits[2], output)
	}
	// These two declare the same packages, and so start from the checkout's.
	w.sh("orchestrate bisect HEAD~1 HEAD --preset fast --warmup 1 --no-lock --processes 3 --samples 3 --max-slowdown 10000%")
	if diff := cmp.Diff(before, w.snapshot()); diff != "" {
		t.Errorf("the checkout was written: %s", diff)
	}
}

func TestAWheelOfAProjectInAnotherFolderIsBuiltForEachSide(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	pythonLibrary(w, 1)
	w.write("src/lib/__init__.py", "def work(): return 'old'", "bench.py", "from lib import work\ndef run(): return work()\n")
	w.sh(`python3 -B -c 'import backend, os; backend.build_wheel(os.environ["OUTSIDE"])'; mkdir python; mv src backend.py pyproject.toml python; ` + withPip + `"$OUTSIDE"/*.whl`)
	w.commit()
	w.write("python/src/lib/__init__.py", "def work(): return 'new'")
	if output := w.exits(1, "orchestrate run bench.py --against HEAD"+once); !strings.Contains(output, `returned "new", but python@HEAD returned "old"`) {
		t.Error(output)
	}
}

func TestPackagesAreNotInstalledForALockFileThatGitDoesNotHold(t *testing.T) {
	t.Parallel()
	w, npm := newWorld(t), kindCalled("npm")
	npm.code(w, 1)
	npm.benchmark(w, "Work", 1)
	w.commit()
	w.sh(npm.install)
	if output := w.sh("orchestrate run --against HEAD" + once); strings.Contains(output, "installing") {
		t.Error(output)
	}
}

func TestGoFindsAWorkspaceAboveAndAModuleBesideTheRepository(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	kindCalled("go").benchmark(w, "Work", 1)
	w.write("go.mod", "module example.org/app\ngo 1.24\nrequire example.org/app/lib v0.0.0\nreplace example.org/app/lib => ../outside/lib\n",
		"../outside/lib/go.mod", "module example.org/app/lib\ngo 1.24\n", "../outside/lib/lib.go", goWork(1))
	w.commit()
	bothRun := `orchestrate run --against HEAD --measure-all --csv "$OUTSIDE/out.csv"` + once + `; test "$(grep -c ,ok, "$OUTSIDE/out.csv")" = 2`
	w.sh(bothRun)
	w.write("go.mod", "module example.org/app\ngo 1.24\n", "../go.work", "go 1.24\nuse (\n\"./my project\"\n./outside/lib\n)\n")
	w.commit()
	w.sh(bothRun)
}

func TestAnImportIsCompiledOnBothSidesOrOnNeither(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.write("kept.py", "", "edited.py", "", "bench.py", `import os, kept, edited
def run():
    return f"compiled: {os.path.exists(kept.__cached__)}"
`)
	w.commit()
	w.sh("python3 -m compileall -q kept.py")
	w.write("edited.py", "x = 1")
	// The sides' results must agree.
	w.sh("orchestrate run bench.py --against HEAD --csv \"$OUTSIDE/out.csv\"" + once + `; test "$(grep -c 'compiled: True' "$OUTSIDE/out.csv")" = 2`)
}

func TestTheTreeOfAKilledRunIsRemovedByTheNext(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.write("work.mjs", jsWork(1), "orchestrate.yaml", "version: 1\nbenchmarks:\n  - {name: a, js: {source: work.mjs, function: work, build: kill -9 $PPID}}\n")
	w.commit()
	trees := func() []string {
		found, _ := filepath.Glob(filepath.Join(filepath.Dir(w.dir), "cache", "trees", "*", "*", "work.mjs"))
		return found
	}
	if w.sh("orchestrate run --against HEAD" + once + " || true"); len(trees()) == 0 {
		t.Fatal("the run was not killed while it had a tree")
	}
	if err := os.Remove(filepath.Join(w.dir, "orchestrate.yaml")); err != nil {
		t.Fatal(err)
	}
	if w.sh("orchestrate run work.mjs" + once); len(trees()) > 0 {
		t.Errorf("left: %v", trees())
	}
}
