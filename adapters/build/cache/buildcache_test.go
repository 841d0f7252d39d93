package cache_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

func digest(t *testing.T, key *cache.Key) string {
	t.Helper()
	digest, err := key.Digest()
	if err != nil {
		t.Fatal(err)
	}
	return digest
}

func TestKeyFollowsContentAndNotPlace(t *testing.T) {
	of := func(files map[string]string) string {
		return digest(t, cache.NewKey("test").Files(adaptertest.Tree(t, files)))
	}
	original := of(map[string]string{"a": "1", "lib/b": "2"})
	if moved := of(map[string]string{"a": "1", "lib/b": "2"}); moved != original {
		t.Error("the same files in another place have another digest")
	}
	for change, files := range map[string]map[string]string{
		"edited":  {"a": "1", "lib/b": "3"},
		"renamed": {"a": "1", "lib/c": "2"},
		"moved":   {"lib/a": "1", "lib/b": "2"},
		"added":   {"a": "1", "lib/b": "2", "lib/c": ""},
	} {
		if of(files) == original {
			t.Errorf("a file was %s and the digest stayed", change)
		}
	}
	if digest(t, cache.NewKey("test", "ab", "c")) == digest(t, cache.NewKey("test", "a", "bc")) {
		t.Error("texts run into each other")
	}
}

func TestKeyFollowsLinksButNotLoops(t *testing.T) {
	dir, linked := adaptertest.Tree(t, map[string]string{"a": "1"}), adaptertest.Tree(t, map[string]string{"b": "2"})
	for name, target := range map[string]string{"lib": linked, "loop": dir, "dangling": "nowhere"} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	before := digest(t, cache.NewKey("test").Files(dir))
	adaptertest.Write(t, linked, map[string]string{"b": "3"})
	if digest(t, cache.NewKey("test").Files(dir)) == before {
		t.Error("a linked file changed and the digest stayed")
	}
}

func TestRivalsBuildOnce(t *testing.T) {
	t.Setenv("ORCHESTRATE_CACHE", t.TempDir())
	var builds, fresh atomic.Int32
	var rivals sync.WaitGroup
	for range 8 {
		rivals.Go(func() {
			dir, build, err := cache.Get(t.Context(), cache.NewKey("test"), func(dir string) error {
				builds.Add(1)
				return os.WriteFile(filepath.Join(dir, "program"), []byte("whole"), 0o600)
			})
			if content, _ := os.ReadFile(filepath.Join(dir, "program")); err != nil || string(content) != "whole" {
				t.Errorf("got %q, %v", content, err)
			}
			if !build.Cached {
				fresh.Add(1)
			}
		})
	}
	rivals.Wait()
	if builds.Load() != 1 || fresh.Load() != 1 {
		t.Errorf("%d builds, %d of them reported as fresh; want 1", builds.Load(), fresh.Load())
	}
}

func TestFailedBuildLeavesNothing(t *testing.T) {
	t.Setenv("ORCHESTRATE_CACHE", t.TempDir())
	broken := errors.New("broken")
	_, _, err := cache.Get(t.Context(), cache.NewKey("test"), func(dir string) error {
		return errors.Join(broken, os.WriteFile(filepath.Join(dir, "half"), nil, 0o600))
	})
	if !errors.Is(err, broken) {
		t.Fatalf("got %v", err)
	}
	dir, build, err := cache.Get(t.Context(), cache.NewKey("test"), func(string) error { return nil })
	if left, _ := os.ReadDir(dir); err != nil || build.Cached || len(left) > 0 {
		t.Errorf("got %+v with %v, %v", build, left, err)
	}
}

func TestCompilerErrorIsItsMessage(t *testing.T) {
	_, err := cache.Compiler{Path: "sh", Args: []string{"-c", `echo "$WHERE: no such type" >&2; seq 100 >&2; exit 1`}, Env: []string{"WHERE=a.c:3"}}.Run(t.Context())
	adaptertest.WantError(t, err, "a.c:3: no such type", "(71 more lines)")
}
