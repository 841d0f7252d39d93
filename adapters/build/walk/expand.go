package walk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
)

// Expand replaces each folder among paths by the files in and below it that keep accepts, by their
// relative paths. Since the user named the folder, nothing else is left out. The result is sorted
// and has no repeats, so that benchmarks which name the same files share a build.
func Expand(paths []adapters.Path, keep func(name string) bool) (files []string, err error) {
	for _, path := range paths {
		if root := string(path); IsDir(root) {
			err = errors.Join(err, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() && keep(name) {
					files = append(files, filepath.Join(root, name))
				}
				return err
			}))
		} else if root != "" {
			files = append(files, root)
		}
	}
	slices.Sort(files)
	return slices.Compact(files), err
}
