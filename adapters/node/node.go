// Package node runs exported JavaScript functions on Node.js, Deno and Bun,
// with one harness for all three. It is not an API.
package node

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/buildcache"
	"github.com/orchestrate/orchestrate/adapters/child"
	"github.com/orchestrate/orchestrate/adapters/toolchain"
)

// The adapters that the catalog registers. None of them downloads a package.
var (
	Adapter = engine{
		kind:         toolchain.Node,
		args:         []string{"--expose-gc"},
		influences:   []string{"NODE_OPTIONS", "NODE_ENV", "NODE_V8_COVERAGE", "UV_THREADPOOL_SIZE"},
		checksSyntax: true,
	}.adapter()
	Deno = engine{
		kind:        toolchain.Deno,
		projectArgs: denoProjectArgs,
		args:        []string{"run", "--allow-all", "--no-lock", "--cached-only", "--unstable-detect-cjs", "--v8-flags=--expose-gc"},
		env:         []string{"DENO_NO_UPDATE_CHECK=1", "NO_COLOR=1"},
		influences:  []string{"DENO_V8_FLAGS", "NODE_ENV"},
	}.adapter()
	Bun = engine{
		kind:       toolchain.Bun,
		args:       []string{"--no-install"},
		influences: []string{"BUN_JSC_*", "BUN_OPTIONS", "NODE_ENV"},
	}.adapter()
)

// Harness holds the modules that speak the protocol, which package jsbench uses too.
//
//go:embed harness/*.mjs
var Harness embed.FS

// Implementation is a benchmark's js key. Its source is an ES or CommonJS
// module, and a dot in a name reaches into an export, as in Sieve.run.
type Implementation struct {
	adapters.Function `yaml:",inline"`
}

// Validate checks what the keys' types cannot.
func (i *Implementation) Validate() error {
	if i.Source == "" {
		return errors.New("a js implementation needs a source: the module that exports the function")
	}
	return nil
}

type engine struct {
	kind                  *toolchain.Kind
	args, env, influences []string
	projectArgs           func(sourceDir string) []string
	// checksSyntax is for Node.js, whose import() reports a syntax error without its place.
	checksSyntax bool
}

func (e engine) adapter() *adapters.Adapter {
	return &adapters.Adapter{
		Name:              e.kind.Name,
		Key:               "js",
		NewImplementation: func() any { return new(Implementation) },
		Influences:        e.influences,
		Files:             sourceFiles,
		Find:              e.kind.Find,
		Build:             e.build,
	}
}

// build copies only the harness. The source runs where it lies, so that it finds its imports.
func (e engine) build(ctx context.Context, job adapters.Job) (adapters.Program, error) {
	function := job.Implementation.(*Implementation).Function
	source := string(function.Source)
	key := NewKey(job, Harness, source)
	dir, built, err := buildcache.Get(ctx, key, func(dir string) error {
		return errors.Join(e.checkSyntax(ctx, job, source), os.CopyFS(dir, Harness))
	})
	if err != nil {
		return adapters.Program{}, fmt.Errorf("building %s: %w", filepath.Base(source), err)
	}
	harness := []string{filepath.Join(dir, "harness", "harness.mjs"), source, function.Function, function.Setup, function.Reset}
	args := e.args
	if e.projectArgs != nil {
		args = slices.Concat(args, e.projectArgs(filepath.Dir(source)))
	}
	command := child.Command{Path: job.Toolchain.Path, Args: mergeV8Flags(slices.Concat(args, job.Runtime.Args, harness)), Env: e.env}
	program := child.Program(job, command, built)
	program.Unchanged = key.Unchanged
	return program, nil
}

// denoProjectArgs points Deno at the source's project. It would look beside the harness.
func denoProjectArgs(sourceDir string) []string {
	found := nearest(sourceDir, "deno.json", "deno.jsonc", "package.json")
	switch {
	case len(found) == 0:
		return nil
	case filepath.Base(found[0]) == "package.json":
		return []string{"--node-modules-dir=manual"}
	}
	return []string{"--config", found[0]}
}

func (e engine) checkSyntax(ctx context.Context, job adapters.Job, source string) error {
	// The check knows no TypeScript, even where Node.js runs it.
	if !e.checksSyntax || !slices.Contains([]string{".js", ".mjs", ".cjs"}, filepath.Ext(source)) {
		return nil
	}
	args := slices.Concat(job.Runtime.Args, []string{"--check", source})
	_, err := buildcache.Compiler{Path: job.Toolchain.Path, Args: args, Dir: job.Dir}.Run(ctx)
	return err
}
