// Package python runs Python functions on CPython and PyPy. It is not an API.
//
// Nothing is compiled: a source runs where it lies, on the interpreter of the user's
// virtual environment if there is one. So only that interpreter knows what an import
// means, and a build asks it which files and packages the benchmark is made of.
package python

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// The adapters that the catalog registers. Neither installs a package.
var (
	Adapter = adapter(toolchain.Python, sourceFiles)
	PyPy    = adapter(toolchain.PyPy, nil, "PYPY*")
)

var influences = []string{
	"PYTHONOPTIMIZE", "PYTHONHASHSEED", "PYTHONMALLOC", "PYTHONTRACEMALLOC", "PYTHONDEVMODE",
	"PYTHONASYNCIODEBUG", "PYTHONPERFSUPPORT", "PYTHON_JIT", "PYTHON_GIL",
}

// Harness also serves the benchmarks of pytest.
//
//go:embed harness/*.py
var Harness embed.FS

// Implementation is a benchmark's python key. A dot in a name reaches into a class, as in Sieve.run.
type Implementation struct {
	adapters.Function `yaml:",inline"`
}

// Validate checks what the keys' types cannot.
func (i *Implementation) Validate() error {
	if i.Source == "" {
		return errors.New("a python implementation needs a source: the file that defines the function")
	}
	return nil
}

func adapter(kind *toolchain.Kind, files *adapters.Files, ownInfluences ...string) *adapters.Adapter {
	return &adapters.Adapter{
		Name:              kind.Name,
		Key:               "python",
		NewImplementation: func() any { return new(Implementation) },
		Influences:        slices.Concat(influences, ownInfluences),
		Project:           projects,
		Files:             files,
		Find:              kind.Find,
		Build:             build,
	}
}

func build(ctx context.Context, job adapters.Job) (adapters.Program, error) {
	function := job.Implementation.(*Implementation).Function
	source := string(function.Source)
	dir, unpacked, err := cache.Embedded(Harness).Unpack(ctx, cache.NewKey("python"), nil)
	if err != nil {
		return adapters.Program{}, err
	}
	parts, err := partsOf(ctx, job, Command(job, filepath.Join(dir, "harness", "parts.py"), source))
	if err != nil {
		return adapters.Program{}, fmt.Errorf("building %s: %w", filepath.Base(source), err)
	}
	key := cache.NewKey(job.Runtime.Adapter, job.Toolchain.Version, unpacked.Digest, fmt.Sprint(parts.Libraries)).Files(parts.Files...)
	digest, err := key.Digest()
	serve := Command(job, filepath.Join(dir, "harness", "main.py"), source, function.Function, function.Setup, function.Reset)
	program := child.Program(job, serve, schema.Build{Digest: digest, Cached: unpacked.Cached})
	program.Unedited, program.Libraries = key.Unchanged, parts.Libraries
	return program, err
}

// Command leaves no __pycache__ among the sources, and loses no output when the child is ended.
func Command(job adapters.Job, script ...string) child.Command {
	return child.Command{Path: job.Toolchain.Path, Args: slices.Concat([]string{"-B", "-u"}, job.Runtime.Args, script), Coverage: coverage(len(script))}
}

// parts is what harness/parts.py prints.
type parts struct {
	Files     []string
	Libraries []schema.Library
}

func partsOf(ctx context.Context, job adapters.Job, script child.Command) (parts, error) {
	var found parts
	printed, err := cache.Compiler{Path: script.Path, Args: script.Args, Dir: job.Dir, Env: script.Prepare(job).Env}.Run(ctx)
	if err != nil {
		return found, err
	}
	err = json.Unmarshal([]byte(cache.LastLine(printed)), &found)
	return found, err
}
