package revision

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func (r repository) clone(args ...string) repository {
	clone := repository{r.T, filepath.Join(r.TempDir(), "clone")}
	r.git("config", "uploadpack.allowFilter", "true")
	r.git(append(append([]string{"clone"}, args...), "file://"+filepath.ToSlash(r.dir), clone.dir)...)
	return clone
}

// exports checks the named files of a commit's tree. An empty text stands for no file.
func (r repository) exports(ref string, want map[string]string) {
	r.Helper()
	tree := filepath.Join(r.TempDir(), "tree")
	if err := export(r.Context(), r.dir, r.git("rev-parse", ref), tree, tree+".index"); err != nil {
		r.Fatal(err)
	}
	got := map[string]string{}
	for name := range want {
		content, _ := os.ReadFile(filepath.Join(tree, name))
		got[name] = string(content)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Error(diff)
	}
}

func TestSubmodulesThatMove(t *testing.T) {
	library := newRepository(t)
	library.write("code", "old")
	library.commit()
	r := newRepository(t)
	r.git("submodule", "add", "file://"+filepath.ToSlash(library.dir), "lib")
	r.commit()
	library.write("code", "new")
	library.commit()
	r.git("submodule", "update", "--remote")
	r.commit()

	shallow := r.clone("--recurse-submodules", "--shallow-submodules")
	before := shallow.snapshot()
	shallow.exports("HEAD~1", map[string]string{"lib/code": "old"})
	if diff := cmp.Diff(before, shallow.snapshot()); diff != "" {
		t.Errorf("the repository was written: %s", diff)
	}

	r.git("mv", "lib", "elsewhere")
	r.exports("HEAD~1", map[string]string{"lib/code": "old"})
	r.git("rm", "--force", "elsewhere")
	r.exports("HEAD~1", map[string]string{"lib/code": "old"})
}

func TestASparseCheckoutStaysSparseAndFetchesOnce(t *testing.T) {
	r := newRepository(t)
	for _, age := range []string{"old", "new"} {
		for _, name := range []string{"wanted/a", "wanted/b", "wanted/c", "unwanted/d"} {
			r.write(name, age+name)
		}
		r.commit()
	}
	sparse := r.clone("--filter=blob:none", "--sparse")
	sparse.git("sparse-checkout", "set", "wanted")
	packs := func() int {
		found, _ := filepath.Glob(filepath.Join(sparse.dir, ".git/objects/pack/*.pack"))
		return len(found)
	}
	before := packs()
	sparse.exports("HEAD~1", map[string]string{"wanted/a": "oldwanted/a", "wanted/c": "oldwanted/c", "unwanted/d": ""})
	if fetches := packs() - before; fetches != 1 {
		t.Errorf("%d fetches", fetches)
	}
}

func TestLargeFilesArePointersWhereTheCheckoutsAre(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\n"
	r := newRepository(t)
	r.write(".gitattributes", "*.bin filter=lfs\n")
	r.write("left.bin", pointer)
	r.write("pulled.bin", pointer)
	r.commit()
	r.git("config", "filter.lfs.smudge", "tr a-z A-Z")
	downloaded := strings.ToUpper(pointer)
	r.write("pulled.bin", downloaded)
	r.exports("HEAD", map[string]string{"left.bin": pointer, "pulled.bin": downloaded})
	r.write("left.bin", downloaded)
	r.exports("HEAD", map[string]string{"left.bin": downloaded, "pulled.bin": downloaded})
}
