package suite

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/examples"
	"github.com/orchestrate/orchestrate/schema"
)

//go:embed starter.yaml
var starterSuite []byte

// starterFolder keeps the sources apart from a project's own, where a Go file
// of another package would break the build.
const starterFolder = "benchmarks"

// WriteStarter writes a working suite into dir and returns the paths of its
// files. If any of them exists already it writes nothing.
func WriteStarter(dir string) ([]string, error) {
	files, err := starterFiles(dir)
	if err != nil {
		return nil, err
	}
	if existing, found := FileIn(dir); found {
		return nil, alreadyExists(existing)
	}
	paths := slices.Sorted(maps.Keys(files))
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil {
			return nil, alreadyExists(path)
		}
	}
	if err := os.MkdirAll(filepath.Join(dir, starterFolder), 0o755); err != nil {
		return nil, err
	}
	for _, path := range paths {
		if err := create(path, files[path]); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// Write saves a suite in a folder that has none, and returns its path.
func Write(dir string, content []byte) (string, error) {
	if existing, found := FileIn(dir); found {
		return "", alreadyExists(existing)
	}
	path := filepath.Join(dir, DefaultFile)
	return path, create(path, content)
}

func starterFiles(dir string) (map[string][]byte, error) {
	files := map[string][]byte{
		filepath.Join(dir, DefaultFile):                        starterSuite,
		filepath.Join(dir, starterFolder, "suite.schema.json"): schema.SuiteJSONSchema,
	}
	for _, source := range []string{"go/sieve.go", "java/Sieve.java", "csharp/Sieve.cs", "js/sieve.mjs"} {
		content, err := examples.Builtin.ReadFile("builtin/" + source)
		if err != nil {
			return nil, err
		}
		files[filepath.Join(dir, starterFolder, path.Base(source))] = content
	}
	return files, nil
}

func alreadyExists(path string) error {
	return fmt.Errorf("%s already exists, so nothing was written; name another folder, as in orchestrate init bench", path)
}

func create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
