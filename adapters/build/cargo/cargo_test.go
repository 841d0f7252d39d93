package cargo

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

func TestAnOldTreeGetsTheVersionsOfALockFileThatGitIgnores(t *testing.T) {
	old := adaptertest.Tree(t, map[string]string{
		"Cargo.toml": "[package]\nname = \"lends\"\nversion = \"0.1.0\"\n[dependencies]\ncfg-if = \"1\"\n", "src/lib.rs": "",
	})
	// There are later versions of it.
	checkout := adaptertest.Tree(t, map[string]string{
		"Cargo.lock": "version = 3\n[[package]]\nname = \"cfg-if\"\nversion = \"1.0.0\"\nsource = \"registry+https://github.com/rust-lang/crates.io-index\"\n",
	})
	rustc, err := toolchain.Rust.Find(t.Context(), adapters.Runtime{})
	if err != nil {
		t.Fatal(err)
	}
	job := adapters.Job{Toolchain: rustc}
	world := adapters.World{Tree: adapters.Tree{Root: old}, Checkout: adapters.Tree{Root: checkout}, Ignored: []string{"Cargo.lock"}}
	if _, err := furnish(t.Context(), job, world); err != nil {
		t.Fatal(err)
	}
	w, err := Open(t.Context(), job, old, "release")
	if err != nil {
		t.Fatal(err)
	}
	w.Close()
	if !slices.ContainsFunc(w.Packages, func(p Package) bool { return p.Name == "cfg-if" && p.Version == "1.0.0" }) {
		t.Errorf("the packages are %v", w.Packages)
	}
	if walk.Exists(filepath.Join(old, "Cargo.lock")) {
		t.Error("a lock file was left behind")
	}
}
