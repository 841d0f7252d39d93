package gotest

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/gobuild"
)

//go:embed overlay/step*.go overlay/testdeps/step*.go
var addedFiles embed.FS

const (
	loopFile     = "overlay/step_loop.go"
	profilerFile = "testdeps/step_profiler.go"
	// standIn is what that file imports here in the place of package testing.
	standIn = "github.com/orchestrate/orchestrate/adapters/harness/gotest/overlay"
)

// edit is a replacement in testing/benchmark.go, which must match so many times.
// None adds a line, so stack traces still fit the toolchain's own source.
type edit struct {
	old, new string
	times    int
}

var edits = []edit{
	{"func (b *B) runN(", "func (b *B) ownRunN(", 1},
	{"\truntime.GC()", "\tstepCollect()", 1},
	{"b.startBytes = memStats.TotalAlloc", "b.startBytes = memStats.TotalAlloc; stepTimerStarts(b)", 2},
	{"b.netBytes += memStats.TotalAlloc", "stepTimerStopped(b); b.netBytes += memStats.TotalAlloc", 1},
	{"b.netBytes = 0", "b.netBytes = 0; stepTimerReset(b)", 1},
}

var loopEdit = edit{"func (b *B) loopSlowPath(", "func (b *B) ownLoopSlowPath(", 1}

// steppingOverlay is the toolchain's package testing as stepping needs it, or an error that says why there can be none.
func steppingOverlay(env gobuild.Env) (map[string][]byte, error) {
	if inside, err := filepath.Rel(env.GOMODCACHE, env.GOROOT); err == nil && filepath.IsLocal(inside) {
		return nil, fmt.Errorf("%s was downloaded into the module cache, where Go allows no overlay", env.GOVERSION)
	}
	if strings.Contains(env.GOFLAGS, "-overlay") {
		return nil, errors.New("GOFLAGS has an overlay of its own")
	}
	folder := filepath.Join(env.GOROOT, "src", "testing")
	files, err := overlaidFiles(folder)
	if err != nil {
		return nil, fmt.Errorf("package testing of %s cannot be stepped: %w", env.GOVERSION, err)
	}
	overlay := map[string][]byte{}
	for name, content := range files {
		overlay[filepath.Join(folder, name)] = content
	}
	return overlay, nil
}

func overlaidFiles(folder string) (map[string][]byte, error) {
	original, err := os.ReadFile(filepath.Join(folder, "benchmark.go"))
	if err != nil {
		return nil, err
	}
	source, needed := string(original), edits
	hasLoop := strings.Contains(source, "b.loop.i")
	if hasLoop {
		needed = append([]edit{loopEdit}, edits...)
	}
	for _, e := range needed {
		if found := strings.Count(source, e.old); found != e.times {
			return nil, fmt.Errorf("it has %q %d times, not %d", e.old, found, e.times)
		}
		source = strings.ReplaceAll(source, e.old, e.new)
	}
	profiler, _ := addedFiles.ReadFile("overlay/" + profilerFile)
	files := map[string][]byte{"benchmark.go": []byte(source), "internal/" + profilerFile: bytes.Replace(profiler, []byte(standIn), []byte("testing"), 1)}
	names, _ := fs.Glob(addedFiles, "overlay/*.go")
	for _, name := range names {
		if name != loopFile || hasLoop {
			files[path.Base(name)], _ = addedFiles.ReadFile(name)
		}
	}
	return files, nil
}
