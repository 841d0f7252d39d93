//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// install unpacks a release archive as a user would, and puts its program first on PATH.
func install(t *testing.T) (folder string) {
	t.Helper()
	dist := t.TempDir()
	release := exec.CommandContext(t.Context(), "sh", "-ec", `../../../scripts/release "$0"; cd "$DIST"; tar -xzf ./*.tar.gz`, runtime.GOOS+"/"+runtime.GOARCH)
	release.Env = append(os.Environ(), "DIST="+dist, "VERSION=v9.9.9")
	if printed, err := release.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, printed)
	}
	folder = filepath.Join(dist, "orchestrate-v9.9.9-"+runtime.GOOS+"-"+runtime.GOARCH)
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	if version := perform(t, dist, "", "orchestrate --version", nil); !strings.Contains(version, "v9.9.9") {
		t.Fatalf("the installed program says %q", version)
	}
	return folder
}

var link = regexp.MustCompile(`\]\(([^):#]+)[)#]`)

func wantLinksToResolve(t *testing.T, archive string) {
	names, err := walk.Files(t.Context(), archive, "licenses")
	if err != nil || !slices.Contains(names, "README.md") {
		t.Fatalf("the archive holds %q (%v)", names, err)
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return filepath.Ext(name) != ".md" }) {
		page := filepath.Join(archive, name)
		for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(contentOf(page), ""), -1) {
			if !walk.Exists(filepath.Join(filepath.Dir(page), match[1])) {
				t.Errorf("%s links to %s, which is not in the archive", name, match[1])
			}
		}
	}
}
