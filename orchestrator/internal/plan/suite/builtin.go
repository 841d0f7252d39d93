package suite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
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
	"builtin:service":  "service/orchestrate.yaml",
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
	folder, err := fs.Sub(examples.Builtin, path.Dir(file))
	if err != nil {
		return "", err
	}
	files := cache.Embedded(folder)
	dir, _, err := files.Unpack(context.Background(), cache.NewKey("suite"), nil)
	// A copy that was edited or partly cleaned away would be measured under the built-in name.
	if err == nil && !maps.EqualFunc(files, cache.Embedded(os.DirFS(dir)), bytes.Equal) {
		err = errors.Join(os.RemoveAll(dir), files.Write(dir))
	}
	if err != nil {
		return "", fmt.Errorf("cannot unpack %s: %w", name, err)
	}
	return filepath.Join(dir, path.Base(file)), nil
}
