// Package walk goes through a project's own files, in search of benchmarks or sources.
// It is not an API.
package walk

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// foreign folders hold other people's code, or the inputs of tests.
var foreign = []string{"node_modules", "bower_components", "site-packages", "__pycache__", "vendor", "testdata", "__fixtures__"}

// Skipped is true of a file or folder that holds none of a project's own code, in any language.
func Skipped(name string) bool { return strings.HasPrefix(name, ".") || slices.Contains(foreign, name) }

// Files lists the files below root, folder by folder, by their relative paths with slashes. It leaves out
// what is Skipped, what cannot be read, and what matches one of the patterns in also: a language's own
// names for output, which in another language may name a package. Links to folders are not followed.
func Files(ctx context.Context, root string, also ...string) (names []string, err error) {
	var visit func(folder string) error
	visit = func(folder string) error {
		entries, err := os.ReadDir(filepath.Join(root, folder))
		if err != nil && folder == "." {
			return err
		}
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return Skipped(entry.Name()) || matches(also, entry.Name()) })
		for _, entry := range entries {
			if name := path.Join(folder, entry.Name()); entry.Type().IsRegular() || !entry.IsDir() && IsFile(filepath.Join(root, name)) {
				names = append(names, name)
			}
		}
		for _, entry := range entries {
			if entry.IsDir() && ctx.Err() == nil {
				_ = visit(path.Join(folder, entry.Name()))
			}
		}
		return ctx.Err()
	}
	err = visit(".")
	return names, err
}

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}

// Exists is true of a file or a folder, and of a link that leads to one.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsFile is true of a regular file, and of a link that leads to one.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsDir is true of a folder, and of a link that leads to one.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Nearest gives those of the named files and folders that are in the first folder, from dir upwards, that has any.
func Nearest(dir string, names ...string) (paths []string) {
	for _, name := range names {
		if path := filepath.Join(dir, name); Exists(path) {
			paths = append(paths, path)
		}
	}
	if len(paths) > 0 || filepath.Dir(dir) == dir {
		return paths
	}
	return Nearest(filepath.Dir(dir), names...)
}
