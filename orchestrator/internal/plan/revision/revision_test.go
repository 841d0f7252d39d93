package revision

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/git"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

const work = "export function work() { return 1; } // "

type repository struct {
	*testing.T
	dir string
}

func newRepository(t *testing.T) repository {
	r := repository{t, filepath.Join(t.TempDir(), "my répo")}
	r.write("README", "")
	r.git("init", "--initial-branch=main")
	r.commit()
	return r
}

func (r repository) git(args ...string) string {
	r.Helper()
	identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgSign=false", "-c", "protocol.file.allow=always"}
	output, err := git.Run(r.Context(), r.dir, append(identity, args...)...)
	if err != nil {
		r.Fatal(err)
	}
	return strings.TrimSpace(output)
}

func (r repository) commit() {
	r.git("add", "--all")
	r.git("-c", "maintenance.auto=false", "commit", "--message=change")
}

func (r repository) write(name, content string) {
	r.Helper()
	path := filepath.Join(r.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		r.Fatal(err)
	}
}

// writeSuite pins an untracked fixture with the given content.
func (r repository) writeSuite(fixture string, benchmarks ...string) {
	text := fmt.Sprintf("version: 1\nruntimes: {node: {adapter: node}}\nfixtures: [{path: input.bin, sha256: %x}]\nbenchmarks:\n", sha256.Sum256([]byte(fixture)))
	for _, name := range benchmarks {
		text += "  - {name: " + name + ", js: {source: work.mjs, function: work}}\n"
	}
	r.write(".gitignore", "input.bin\nnode_modules\nbuilt\n")
	r.write("bench/input.bin", fixture)
	r.write("bench/work.mjs", work+"old")
	r.write("bench/orchestrate.yaml", text)
}

func (r repository) attach(ref string) (plan *suite.Plan, commit string, cleanup func(), err error) {
	if plan, err = suite.Load(filepath.Join(r.dir, "bench"), suite.Options{Adapters: catalog.All}); err != nil {
		r.Fatal(err)
	}
	cleanup, err = Attach(r.Context(), plan, Options{Commits: []Commit{{Ref: ref, Label: ref}}})
	return plan, plan.Against, cleanup, err
}

// snapshot covers every file, those of .git too.
func (r repository) snapshot() map[string]string {
	files := map[string]string{}
	if err := filepath.WalkDir(r.dir, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		files[path] = string(content)
		return err
	}); err != nil {
		r.Fatal(err)
	}
	return files
}

func TestOldContendersJoinThePlan(t *testing.T) {
	r := newRepository(t)
	r.writeSuite("data", "kept", "removed")
	r.write(".gitattributes", "bench export-ignore\n")
	r.write("packages/own/index.js", "old")
	r.write("yarn.lock", "unchanged")
	module := repository{t, filepath.Join(r.dir, "module")}
	module.write("file", "old")
	module.git("init")
	module.commit()
	r.commit()

	r.writeSuite("data", "kept", "added")
	for _, name := range []string{"bench/work.mjs", "packages/own/index.js", "module/file", "built"} {
		r.write(name, work+"new")
	}
	module.commit()
	r.git("add", "bench")
	r.write("node_modules/other/index.js", "installed")
	r.write("node_modules/@scope/plain/index.js", "installed")
	if err := os.Symlink("../../packages/own", filepath.Join(r.dir, "node_modules/@scope/own")); err != nil {
		t.Fatal(err)
	}
	r.write("../beside/index.js", "beside")
	if err := os.Symlink("../../beside", filepath.Join(r.dir, "node_modules/beside")); err != nil {
		t.Fatal(err)
	}
	before := r.snapshot()
	t.Setenv("GIT_INDEX_FILE", filepath.Join(r.dir, ".git", "index"))

	plan, commit, cleanup, err := r.attach("main")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			got = append(got, c.Benchmark+" "+contender.Runtime.Name+" "+labels.Of(plan.Outline()).Earlier(contender.Runtime.Name))
		}
	}
	if diff := cmp.Diff([]string{"kept node@main ", "kept node node@main", "added node@main ", "added node node@main", "removed node@main "}, got); diff != "" || len(plan.Runtimes) != 2 || commit != r.git("rev-parse", "HEAD") {
		t.Errorf("commit %s, %d runtimes; %s", commit, len(plan.Runtimes), diff)
	}
	if len(plan.Warnings) != 1 || plan.Warnings[0].Message != "removed: removed on node" {
		t.Errorf("warnings: %v", plan.Warnings)
	}
	tree := filepath.Dir(plan.Cases[0].Contenders[0].Dir)
	for name, want := range map[string]string{
		"bench/work.mjs": work + "old", "module/file": "old", "node_modules/@scope/own/index.js": "old",
		"node_modules/other/index.js": "installed", "bench/input.bin": "data", "built": "", "node_modules/beside/index.js": "beside",
	} {
		if content, _ := os.ReadFile(filepath.Join(tree, name)); string(content) != want {
			t.Errorf("%s holds %q, want %q", name, content, want)
		}
	}
	cleanup()
	if diff := cmp.Diff(before, r.snapshot()); diff != "" || exists(tree) {
		t.Errorf("the tree is left: %v; %s", exists(tree), diff)
	}
}

func TestRefusalsLeaveNothingBehind(t *testing.T) {
	t.Setenv("ORCHESTRATE_CACHE", t.TempDir())
	r := newRepository(t)
	r.writeSuite("other data", "a")
	r.commit()
	r.writeSuite("data", "b")
	r.commit()
	r.writeSuite("data", "a")
	for ref, want := range map[string]string{
		"HEAD~1":  "fixture input.bin was different",
		"missing": "is no commit", "--all": "is no commit", "": "is no commit", "^HEAD": "is no commit", "HEAD~1..HEAD": "is no commit",
	} {
		if _, _, _, err := r.attach(ref); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", ref, err, want)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(os.Getenv("ORCHESTRATE_CACHE"), "trees", "*-1")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
