package suite

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/examples"
)

const (
	builtinPrefix  = "builtin:"
	defaultBuiltin = "builtin:default"
)

// builtins gives the file of each built-in suite in examples.Builtin.
var builtins = map[string]string{
	defaultBuiltin:     "builtin/orchestrate.yaml",
	"builtin:programs": "builtin/programs.yaml",
	"builtin:study":    "study/orchestrate.yaml",
}

func builtinNames() []string { return slices.Sorted(maps.Keys(builtins)) }

// unpackBuiltin puts a built-in suite where compilers can read it, in the
// per-user cache under a digest of its content, and returns its suite file.
func unpackBuiltin(name string) (string, error) {
	file, known := builtins[name]
	if !known {
		return "", notAmong("there is no suite", name, name, builtinNames())
	}
	files, err := fs.Sub(examples.Builtin, path.Dir(file))
	if err != nil {
		return "", err
	}
	digest, err := digestOf(files)
	if err != nil {
		return "", err
	}
	cache, err := toolchain.CacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "suites", digest[:16])
	if err := unpack(files, digest, dir); err != nil {
		return "", fmt.Errorf("cannot unpack %s (%w); set ORCHESTRATE_CACHE to a folder that you can write", name, err)
	}
	return filepath.Join(dir, path.Base(file)), nil
}

// unpack leaves exactly files in dir. A copy that was edited or partly cleaned
// away is replaced, since it would be measured under the built-in name.
func unpack(files fs.FS, digest, dir string) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if found, err := digestOf(os.DirFS(dir)); err == nil && found == digest {
		return nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}

func digestOf(files fs.FS) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		fmt.Fprintf(hash, "%q %x\n", name, sha256.Sum256(content))
		return err
	})
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
