//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

func TestActionWhenASubmoduleMovesInAContainer(t *testing.T) {
	p := newProject(t, map[string]string{"harness.sh": scriptedHarness, "orchestrate.yaml": suiteOf("lib/sum")})
	library, served := t.TempDir(), filepath.Join(filepath.Dir(p.bare), "lib.git")
	p.git(library, "init", "--initial-branch=main")
	p.git(library, "init", "--bare", "--initial-branch=main", served)
	release := func(nanoseconds string) {
		adaptertest.Write(t, library, map[string]string{"sum": nanoseconds})
		p.git(library, "add", "sum")
		p.git(library, "commit", "--message", "change")
		p.git(library, "push", served, "main")
	}
	release("1000000")
	p.git(p.clone, "submodule", "add", p.URL+"/o/lib.git", "lib")
	p.commit(nil)
	release("2000000")
	p.git(filepath.Join(p.clone, "lib"), "pull")
	// With this, git takes every repository for another user's, as it does the checkout in a container.
	p.variables["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
	p.want(p.pullRequest(nil), true, "fail", "× as slow")
}

func TestActionInASparseCheckout(t *testing.T) {
	files := func(nanoseconds string) map[string]string {
		all := map[string]string{"harness.sh": scriptedHarness, "orchestrate.yaml": suiteOf("in/sum"), "in/sum": nanoseconds}
		for i := range 20 {
			all[fmt.Sprint("in/", i)], all[fmt.Sprint("out/", i)] = fmt.Sprint(i, " in ", nanoseconds), fmt.Sprint(i, " out")
		}
		return all
	}
	p := newProject(t, files("1000000"))
	event, checkout := p.propose(files("2000000")), p.checkout(mergeRef, "in")
	p.change(func() { p.fetches = 0 })
	p.want(p.run(checkout, "pull_request", mergeRef, event), true, "fail", "× as slow")
	p.change(func() {
		if p.fetches > 3 || walk.Exists(filepath.Join(checkout, "out")) {
			t.Errorf("there were %d fetches, or the checkout is no longer sparse", p.fetches)
		}
	})
}

func TestActionWithLargeFiles(t *testing.T) {
	p := newProject(t, nil)
	p.largeFiles = true
	p.git(p.clone, "lfs", "install", "--local")
	p.git(p.clone, "lfs", "track", "sum")
	p.commit(scripted("1000000"))
	p.want(p.pullRequest(scripted("2000000")), true, "fail", "× as slow")
}
