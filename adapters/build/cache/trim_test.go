package cache_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// keep makes or finds a build of 1,000 bytes.
func keep(t *testing.T, name string) string {
	t.Helper()
	dir, _, err := cache.Get(t.Context(), cache.NewKey(name), func(dir string) error {
		return os.WriteFile(filepath.Join(dir, "program"), make([]byte, 1000), 0o600)
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func emptyCache(t *testing.T, size string) (root string) {
	root = t.TempDir()
	t.Setenv("ORCHESTRATE_CACHE", root)
	t.Setenv(cache.SizeVariable, size)
	t.Cleanup(cache.Close)
	return root
}

func wantKept(t *testing.T, kept bool, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if walk.Exists(path) != kept {
			t.Errorf("%s: kept is %v, want %v", path, !kept, kept)
		}
	}
}

func TestTheBuildsUsedLongestAgoGo(t *testing.T) {
	emptyCache(t, "3000B")
	var dirs []string
	for age, name := range []string{"newest", "middle", "oldest"} {
		dirs = append(dirs, keep(t, name))
		if err := os.Chtimes(dirs[age], time.Time{}, time.Now().Add(-time.Duration(age+1)*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	cache.Close()
	wantKept(t, true, dirs...)
	keep(t, "oldest")
	added := keep(t, "added")
	cache.Close()
	wantKept(t, true, dirs[0], dirs[2], added)
	wantKept(t, false, dirs[1], dirs[1]+".lock", dirs[1]+".size")
}

// With this variable, the test's program is another run, which stops in the middle of a build.
const rivalVariable = "CACHE_TEST_RIVAL"

func TestMain(m *testing.M) {
	if os.Getenv(rivalVariable) == "" {
		os.Exit(m.Run())
	}
	ctx := context.Background()
	whole, _, _ := cache.Get(ctx, cache.NewKey("whole"), func(string) error { return nil })
	scratch, _, _ := cache.Scratch("test")
	_, _, _ = cache.Get(ctx, cache.NewKey("half"), func(half string) error {
		fmt.Printf("%q %q %q\n", whole, scratch, half)
		_, err := io.Copy(io.Discard, os.Stdin)
		return err
	})
}

func TestCleaningSparesALiveRunAndClearsAKilledOne(t *testing.T) {
	root := emptyCache(t, "1GiB")
	unused := keep(t, "unused")
	cache.Close()
	rival := exec.CommandContext(t.Context(), os.Args[0])
	rival.Env = append(os.Environ(), rivalVariable+"=1")
	_, inErr := rival.StdinPipe()
	stdout, outErr := rival.StdoutPipe()
	var whole, scratch, half string
	if err := errors.Join(inErr, outErr, rival.Start()); err != nil {
		t.Fatal(err)
	}
	if _, err := fmt.Fscanf(stdout, "%q %q %q", &whole, &scratch, &half); err != nil {
		t.Fatal(err)
	}
	const left, own = "trees/0123456789ab-1/project/a.go", "builds/notes/mine.txt"
	adaptertest.Write(t, root, map[string]string{left: "", own: "", "toolchains/go/go": "12345"})

	usage, err := cache.Inspect(true)
	if want := (cache.Usage{Folder: root, Builds: 1, Limit: 1 << 30, ToolchainBytes: 5}); err != nil || usage != want {
		t.Errorf("got %+v and %v, want %+v", usage, err, want)
	}
	wantKept(t, true, whole, scratch, half, filepath.Join(root, own))
	wantKept(t, false, unused, filepath.Join(root, left))
	cache.Close()

	_ = rival.Process.Kill()
	_ = rival.Wait()
	keep(t, "next")
	wantKept(t, true, whole)
	wantKept(t, false, scratch, half)
}

func TestASizeNeedsItsUnit(t *testing.T) {
	for _, size := range []string{"20", "much"} {
		emptyCache(t, size)
		_, err := cache.Inspect(false)
		adaptertest.WantError(t, err, cache.SizeVariable, "20GiB")
	}
}
