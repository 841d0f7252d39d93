// Package jsbench drives existing tinybench and mitata files on Node.js. It is
// not an API.
//
// The file runs unchanged, as the main module. A hook that is loaded first takes
// over the library's run, to list the benchmarks or to measure one of them. The
// hook's answer is a message of our own, so it needs no reader under formats.
package jsbench

import (
	"context"
	"embed"
	"os"
	"path/filepath"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/buildcache"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/node"
	"github.com/orchestrate/orchestrate/schema"
)

// The adapters that the catalog registers.
var (
	Tinybench = adapter("tinybench")
	Mitata    = adapter("mitata")
)

//go:embed hooks/*.mjs
var hooks embed.FS

// Implementation is the value of a benchmark's tinybench or mitata key.
type Implementation struct {
	// Source is the benchmark file that you would give to node. Its packages must be installed.
	Source           adapters.Path `yaml:"source" jsonschema:"required"`
	driver.Selection `yaml:",inline"`
}

func adapter(library string) *adapters.Adapter {
	d := &driver.Driver[Implementation, *Implementation]{
		Source: func(i *Implementation) string { return string(i.Source) },
		Build: func(ctx context.Context, job adapters.Job, i *Implementation) (driver.Harness, schema.Build, error) {
			source := string(i.Source)
			dir, built, err := buildcache.Get(ctx, node.NewKey(job, hooks, source), func(dir string) error {
				return os.CopyFS(dir, hooks)
			})
			return &script{library: library, source: source, hook: filepath.Join(dir, "hooks", library+".mjs")}, built, err
		},
	}
	return d.Serve(adapters.Adapter{Name: library, Key: library, Influences: node.Adapter.Influences, Find: node.Adapter.Find})
}
