package dotnet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

const libraryName = "OrchestrateBenchmarks.dll"

// prelude gives the sources the implicit usings of a new project, and lets the
// driver call a class that is not public.
const prelude = `global using System; global using System.Collections.Generic; global using System.IO;
global using System.Linq; global using System.Threading; global using System.Threading.Tasks;
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("OrchestrateDriver")]`

// inputs are the files that a library is compiled from.
type inputs struct {
	sources, references []string
}

// buildLibrary compiles portably if the code allows it, and else for the host alone.
func (s sdk) buildLibrary(ctx context.Context, implementation *Implementation, own target) (library, error) {
	in, err := listInputs(implementation)
	if err != nil {
		return library{}, err
	}
	if implementation.Portable == nil || *implementation.Portable {
		built, err := s.buildFor(ctx, in, s.portable(), ignoreSourceErrors)
		if err != nil || len(built.assemblies) > 0 {
			return built, err
		}
	}
	return s.buildFor(ctx, in, own, func(err error) error { return err })
}

// ignoreSourceErrors lets the cache remember, as an empty entry, that code is not portable.
func ignoreSourceErrors(err error) error {
	if failure, ok := errors.AsType[*cache.CompileError](err); ok && strings.Contains(failure.Message, "): error CS") {
		return nil
	}
	return err
}

func (s sdk) buildFor(ctx context.Context, in inputs, target target, filter func(error) error) (library, error) {
	key := s.key("dotnet", target).Text(prelude).Files(in.sources...).Text("references").Files(in.references...)
	dir, build, err := cache.Get(ctx, key, func(dir string) error {
		if err := s.compileLibrary(ctx, in, target, dir); err != nil {
			return filter(err)
		}
		// With copies, a rebuild during a run changes no process.
		copies := cache.Files{}
		for _, path := range in.references {
			copies[filepath.Base(path)], _ = os.ReadFile(path) // The key has read it.
		}
		return copies.Write(dir)
	})
	if err != nil {
		return library{}, err
	}
	assemblies, err := filesIn(dir, ".dll")
	return library{assemblies, build, referenced(in.references), []string{strings.TrimSuffix(libraryName, ".dll")}}, err
}

func (s sdk) compileLibrary(ctx context.Context, in inputs, target target, dir string) error {
	if len(in.sources) == 0 {
		return nil
	}
	preludePath := filepath.Join(dir, "Prelude.cs")
	if err := os.WriteFile(preludePath, []byte(prelude), 0o600); err != nil {
		return err
	}
	target.references = slices.Concat(target.references, in.references)
	return s.compile(ctx, target, filepath.Join(dir, libraryName), append([]string{preludePath}, in.sources...),
		"-target:library", pathMap(dir), pathMap(filepath.Dir(in.sources[0])))
}

// ownSource leaves out what an earlier dotnet build generated.
func ownSource(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".cs") && !strings.Contains("/"+name, "/bin/") && !strings.Contains("/"+name, "/obj/")
}

func ownAssembly(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".dll") && !strings.Contains(name, "/")
}

func listInputs(implementation *Implementation) (inputs, error) {
	sources, sourcesErr := expand(append([]adapters.Path{implementation.Source}, implementation.Sources...), ownSource)
	references, referencesErr := expand(implementation.References, ownAssembly)
	return inputs{sources, references}, errors.Join(sourcesErr, referencesErr)
}

func expand(paths []adapters.Path, keep func(name string) bool) ([]string, error) {
	for i, path := range paths {
		if found, err := walk.Expand(paths[i:i+1], keep); err == nil && path != "" && len(found) == 0 {
			return nil, fmt.Errorf("%s holds nothing to compile or refer to", path)
		}
	}
	return walk.Expand(paths, keep)
}
