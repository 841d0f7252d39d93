package main

import (
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"testing"
)

// The linker says which modules it put into this test, which holds the whole program.
func TestEveryLinkedModuleHasItsLicence(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if printed, err := exec.CommandContext(t.Context(), "../../../scripts/licenses", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, printed)
	}
	build, _ := debug.ReadBuildInfo()
	if len(build.Deps) == 0 {
		t.Fatal("the linker named no module")
	}
	onlyInTests := map[string]bool{"github.com/rogpeppe/go-internal": true, "golang.org/x/tools": true}
	for _, module := range append(build.Deps, &debug.Module{Path: "go"}) {
		found, _ := filepath.Glob(filepath.Join(dir, module.Path, "[Ll][Ii][Cc]*"))
		if len(found) == 0 && !onlyInTests[module.Path] {
			t.Errorf("%s has no licence", module.Path)
		}
	}
}
