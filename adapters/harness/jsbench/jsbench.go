// Package jsbench measures existing tinybench, mitata and vitest bench files on
// Node.js. It is not an API.
//
// The file runs unchanged, with the project's own copy of its library. A hook that
// is loaded first takes over where the library would begin to measure. It lists the
// benchmarks, or hands one of them, with its hooks, to the harness of plain functions,
// which steps it in paired rounds. What cannot be stepped faithfully runs in the
// library's own loop instead. The hook's answer is a message of our own, so it needs
// no reader under formats.
package jsbench

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"path/filepath"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/lang/node"
	"github.com/orchestrate/orchestrate/schema"
)

// The adapters that the catalog registers.
var (
	Tinybench = scriptAdapter("tinybench")
	Mitata    = scriptAdapter("mitata")
	Vitest    = serve(vitest, &driver.Driver[VitestImplementation, *VitestImplementation]{
		Name:   vitest,
		Source: func(i *VitestImplementation) string { return fmt.Sprintf("%#v %q", i.file(), i.Config) },
		Build: func(ctx context.Context, _ adapters.Job, i *VitestImplementation) (driver.Harness, schema.Build, error) {
			f := i.file()
			f.config, f.dir = string(i.Config), cmp.Or(f.dir, vitestRoot(f.source))
			return build(ctx, vitest, f)
		},
	})
)

const (
	vitest = "vitest"
	// ownModules is the folder for ours. Vite leaves to Node.js only what lies in one of that name.
	ownModules = "node_modules"
)

//go:embed hooks/*.mjs
var hooks embed.FS

// Implementation is the value of a benchmark's tinybench or mitata key.
type Implementation struct {
	// Source is the benchmark file. Its packages must be installed.
	Source adapters.Path `yaml:"source" jsonschema:"required"`
	// Dir is the working directory. By default it is the suite's folder, and for
	// vitest the nearest one with a config.
	Dir adapters.Path `yaml:"dir"`
	// Native measures in the library's own loop, and not in paired rounds.
	Native           bool `yaml:"native"`
	driver.Selection `yaml:",inline"`
}

// VitestImplementation is the value of a benchmark's vitest key.
type VitestImplementation struct {
	Implementation `yaml:",inline"`
	// Config is what you would give to vitest as --config.
	Config adapters.Path `yaml:"config"`
}

// file is a benchmark file, and how it is to be run.
type file struct {
	source, dir, config string
	native              bool
}

func (i *Implementation) file() file {
	return file{source: string(i.Source), dir: string(i.Dir), native: i.Native}
}

func scriptAdapter(library string) *adapters.Adapter {
	return serve(library, &driver.Driver[Implementation, *Implementation]{
		Name:   library,
		Source: func(i *Implementation) string { return fmt.Sprintf("%#v", i.file()) },
		Build: func(ctx context.Context, _ adapters.Job, i *Implementation) (driver.Harness, schema.Build, error) {
			return build(ctx, library, i.file())
		},
	})
}

func serve(library string, d interface {
	Serve(adapters.Adapter) *adapters.Adapter
},
) *adapters.Adapter {
	files := adapters.FilesLike(`\.[cm]?[jt]sx?$`, `(?m)^[^/*\n]*(from|require\(|import\()\s*['"](npm:)?`+library+`['"@]`)
	if library == vitest {
		files = adapters.FilesLike(`\.bench(mark)?\.[cm]?[jt]sx?$`, "")
	}
	files.Uncalled = true
	return d.Serve(adapters.Adapter{
		Name: library, Key: library, Influences: node.Adapter.Influences, Find: node.Adapter.Find,
		Project: node.Adapter.Project, BenchmarkFiles: files,
		Discover: func(ctx context.Context, dir string) ([]adapters.Found, error) { return discover(ctx, library, dir) },
	})
}

// build copies only our own modules, laid out as they are here, so that their imports hold.
func build(ctx context.Context, libraryName string, f file) (driver.Harness, schema.Build, error) {
	// Node.js and Vite both know a module by its real path.
	for _, path := range []*string{&f.source, &f.dir} {
		if resolved, err := filepath.EvalSymlinks(*path); err == nil && *path != "" {
			*path = resolved
		}
	}
	library, err := findLibrary(libraryName, f.source)
	if err != nil {
		return nil, schema.Build{}, err
	}
	modules := cache.Files{}.Add(ownModules+"/harness/jsbench", hooks).Add(ownModules+"/lang/node", node.Harness)
	dir, built, err := modules.Unpack(ctx, cache.NewKey("jsbench"), nil)
	hook := filepath.Join(dir, ownModules, "harness", "jsbench", "hooks", libraryName+".mjs")
	return &script{file: f, library: library, hook: hook}, built, err
}
