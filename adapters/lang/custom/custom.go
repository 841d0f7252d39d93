// Package custom launches any program that speaks the protocol of
// docs/protocol.md. It is not an API.
package custom

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Adapter runs the runtime's path with its args, then those of the implementation.
var Adapter = &adapters.Adapter{
	Name:              "custom",
	Key:               "custom",
	NewImplementation: func() any { return new(Implementation) },
	Find:              find,
	Build:             build,
}

// Implementation is the value of a benchmark's custom key.
type Implementation struct {
	// Args follow the runtime's own, and tell the program what to measure.
	Args []string `yaml:"args"`
	// Sources are files or folders that the program reads, so that a change to them is noticed.
	Sources []adapters.Path `yaml:"sources"`
}

func find(_ context.Context, runtime adapters.Runtime) (adapters.Toolchain, error) {
	if runtime.Path == "" {
		return adapters.Toolchain{}, &adapters.MissingError{What: "The program of a custom runtime", Remedy: "name it with the runtime's path, as in path: python3"}
	}
	return toolchain.Named(runtime)
}

// codeExtensions mark the arguments that must not change during a run. Any other
// may name a file that the program writes.
var codeExtensions = []string{".py", ".rb", ".js", ".mjs", ".cjs", ".ts", ".php", ".pl", ".lua", ".sh", ".jl", ".R", ".jar", ".dll"}

// build compiles nothing. The digest covers the program, the sources, and any argument that names a file.
func build(_ context.Context, job adapters.Job) (adapters.Program, error) {
	implementation := job.Implementation.(*Implementation)
	args := slices.Concat(job.Runtime.Args, implementation.Args)
	key := cache.NewKey("custom", args...).Files(job.Toolchain.Path)
	code := cache.NewKey("custom")
	for _, source := range implementation.Sources {
		key.Files(string(source))
		code.Files(string(source))
	}
	for _, arg := range args {
		if !filepath.IsAbs(arg) {
			arg = filepath.Join(job.Dir, arg)
		}
		if walk.IsFile(arg) {
			key.Files(arg)
			if slices.Contains(codeExtensions, filepath.Ext(arg)) {
				code.Files(arg)
			}
		}
	}
	digest, err := key.Digest()
	program := child.Program(job, child.Command{Path: job.Toolchain.Path, Args: args}, schema.Build{Digest: digest})
	program.Unedited, program.CompilerRest = code.Unchanged, adapters.LongestCompilerRest
	return program, err
}
