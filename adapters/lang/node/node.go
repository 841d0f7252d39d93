// Package node runs JavaScript and TypeScript functions on Node.js, Deno and Bun,
// with one harness for all three. It is not an API.
package node

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// The adapters that the catalog registers. None of them downloads a package.
var (
	Adapter = engine{
		kind:           toolchain.Node,
		args:           []string{"--expose-gc"},
		sourceArgs:     nodeSourceArgs,
		influences:     []string{"NODE_OPTIONS", "NODE_ENV", "NODE_V8_COVERAGE", "UV_THREADPOOL_SIZE"},
		checksSyntax:   true,
		needsCompiling: true,
		coverage:       Coverage,
	}.adapter()
	Deno = engine{
		kind:       toolchain.Deno,
		args:       []string{"run", "--allow-all", "--no-lock", "--cached-only", "--unstable-detect-cjs", "--v8-flags=--expose-gc"},
		sourceArgs: denoProjectArgs,
		env:        []string{"DENO_NO_UPDATE_CHECK=1", "NO_COLOR=1"},
		influences: []string{"DENO_V8_FLAGS", "NODE_ENV"},
	}.adapter()
	Bun = engine{
		kind:               toolchain.Bun,
		args:               []string{"--no-install"},
		influences:         []string{"BUN_JSC_*", "BUN_OPTIONS", "NODE_ENV"},
		overlaysTypeScript: true,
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
	sourceArgs            func(source string) []string
	// needsCompiling is for Node.js, which knows little or no TypeScript.
	needsCompiling bool
	// overlaysTypeScript is for Bun, which alone compiles code that a hook gives it.
	overlaysTypeScript bool
	// checksSyntax is for Node.js, whose import() reports a syntax error without its place.
	checksSyntax bool
	coverage     *child.Coverage
}

func (e engine) adapter() *adapters.Adapter {
	return &adapters.Adapter{
		Name:              e.kind.Name,
		Key:               "js",
		NewImplementation: func() any { return new(Implementation) },
		Influences:        e.influences,
		Project:           project,
		Files:             sourceFiles,
		Find:              e.kind.Find,
		Build:             e.build,
	}
}

// build copies only the harness and the overlay. The source runs where it lies, so that it finds its imports.
func (e engine) build(ctx context.Context, job adapters.Job) (adapters.Program, error) {
	function := job.Implementation.(*Implementation).Function
	program, err := e.program(ctx, job, string(function.Source), []string{function.Function, function.Setup, function.Reset})
	if err != nil {
		return adapters.Program{}, fmt.Errorf("building %s: %w", filepath.Base(string(function.Source)), err)
	}
	return program, nil
}

func (e engine) program(ctx context.Context, job adapters.Job, source string, functions []string) (adapters.Program, error) {
	realSource, err := filepath.EvalSymlinks(source) // Engines know a module by its real path.
	if err != nil {
		return adapters.Program{}, err
	}
	modules, err := e.overlayOf(realSource, job.Toolchain.Version, functions)
	if err != nil {
		return adapters.Program{}, err
	}
	encoded, err := modules.encode(filepath.Dir(realSource))
	if err != nil {
		return adapters.Program{}, err
	}
	key, files := NewKey(job, Harness, source).Files(slices.Sorted(maps.Keys(modules))...), cache.Embedded(Harness)
	files[overlayFile] = encoded
	dir, built, err := files.Unpack(ctx, key, func(string) error { return e.checkSyntax(ctx, job, source) })
	if err != nil {
		return adapters.Program{}, err
	}
	harness := append([]string{filepath.Join(dir, "harness", "harness.mjs"), realSource}, functions...)
	if len(modules) > 0 {
		harness = append(harness, filepath.Join(dir, overlayFile))
	}
	args := e.args
	if e.sourceArgs != nil {
		args = slices.Concat(args, e.sourceArgs(source))
	}
	command := child.Command{Path: job.Toolchain.Path, Args: mergeV8Flags(slices.Concat(args, job.Runtime.Args, harness)), Env: e.env, Coverage: e.coverage}
	program := child.Program(job, command, built)
	program.Unedited, program.Libraries = key.Unchanged, Libraries(source)
	return program, nil
}

func nodeSourceArgs(source string) []string {
	if isTypeScript(source) {
		return []string{"--enable-source-maps"}
	}
	return nil
}

// denoProjectArgs points Deno at the source's project. It would look beside the harness.
func denoProjectArgs(source string) []string {
	found := walk.Nearest(filepath.Dir(source), "deno.json", "deno.jsonc", "package.json")
	switch {
	case len(found) == 0:
		return nil
	case filepath.Base(found[0]) == "package.json":
		return []string{"--node-modules-dir=manual"}
	}
	return []string{"--config", found[0]}
}

func (e engine) checkSyntax(ctx context.Context, job adapters.Job, source string) error {
	if !e.checksSyntax || !slices.Contains([]string{".js", ".mjs", ".cjs"}, filepath.Ext(source)) {
		return nil
	}
	args := slices.Concat(job.Runtime.Args, []string{"--check", source})
	_, err := cache.Compiler{Path: job.Toolchain.Path, Args: args, Dir: job.Dir}.Run(ctx)
	return err
}
