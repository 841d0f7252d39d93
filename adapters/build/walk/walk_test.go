package walk_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

func TestFiles(t *testing.T) {
	root := adaptertest.Tree(t, map[string]string{
		"z.go": "", "a/b/c.go": "", "a/z.go": "", "bin/kept.go": "",
		".git/x": "", "a/.hidden.go": "", "a/node_modules/x.js": "", "vendor/x.go": "", "_old/x.go": "", "a/_x.go": "",
	})
	got, err := walk.Files(t.Context(), root, "_*")
	if want := []string{"z.go", "a/z.go", "a/b/c.go", "bin/kept.go"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if got, err := walk.Files(t.Context(), filepath.Join(root, "vendor")); err != nil || len(got) != 1 {
		t.Errorf("got %q and %v in a folder that was asked for by name", got, err)
	}
	if _, err := walk.Files(t.Context(), filepath.Join(root, "absent")); err == nil {
		t.Error("a folder that does not exist gave no error")
	}
}
