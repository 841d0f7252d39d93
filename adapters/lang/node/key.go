package node

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

// NewKey identifies a script: it covers the toolchain, the files of our own that
// run it, the project's modules that it imports, and its package's lock file.
func NewKey(job adapters.Job, harness fs.FS, source string) *cache.Key {
	key := cache.NewKey(job.Runtime.Adapter, job.Toolchain.Version)
	names, _ := fs.Glob(harness, "*/*.mjs")
	for _, name := range names {
		text, _ := fs.ReadFile(harness, name)
		key.Text(name, string(text))
	}
	manifests := nearest(filepath.Dir(source), "package.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "deno.json", "deno.lock")
	return key.Files(withImports(source)...).Files(manifests...)
}

// nearest returns the named files of the first folder, from dir upwards, that has any.
func nearest(dir string, names ...string) []string {
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	if found := existing(paths...); len(found) > 0 || filepath.Dir(dir) == dir {
		return found
	}
	return nearest(filepath.Dir(dir), names...)
}

func existing(paths ...string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}
