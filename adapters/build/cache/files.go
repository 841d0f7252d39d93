package cache

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// Files are files of our own, such as a harness, by their paths with slashes.
type Files map[string][]byte

// Embedded gathers the files of trees that are compiled into this program.
func Embedded(trees ...fs.FS) Files { return Files{}.Add(".", trees...) }

// Add puts the files of embedded trees under a folder.
func (f Files) Add(folder string, trees ...fs.FS) Files {
	for _, tree := range trees {
		_ = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() {
				f[path.Join(folder, name)], _ = fs.ReadFile(tree, name)
			}
			return nil
		})
	}
	return f
}

// Write puts the files into dir.
func (f Files) Write(dir string) error {
	for name, content := range f {
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// Unpack adds the files to key, and returns the entry that holds them. Before an
// entry is kept, finish, which may be nil, compiles or checks what is in it.
func (f Files) Unpack(ctx context.Context, key *Key, finish func(dir string) error) (string, schema.Build, error) {
	return Get(ctx, key.Own(f), func(dir string) error {
		if err := f.Write(dir); err != nil || finish == nil {
			return err
		}
		return finish(dir)
	})
}

// Own adds files of our own.
func (k *Key) Own(files Files) *Key {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		k.Text(name, string(files[name]))
	}
	return k
}
