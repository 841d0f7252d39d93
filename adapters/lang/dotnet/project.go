package dotnet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

// builtProjects spares the other functions and params of a run a build of their own.
var builtProjects sync.Map

// buildProject builds afresh in every run, because only MSBuild knows what a
// project reads. The cache entry is then keyed by what came out.
func (s sdk) buildProject(ctx context.Context, implementation *Implementation) (library, error) {
	id := [3]string{s.Path, string(implementation.Project), implementation.Framework}
	if built, ok := builtProjects.Load(id); ok {
		return built.(library), nil
	}
	scratch, err := os.MkdirTemp("", "orchestrate-dotnet-")
	if err != nil {
		return library{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	assembly, err := s.msbuild(ctx, implementation, scratch)
	if err != nil {
		return library{}, err
	}
	output := filepath.Dir(assembly)
	dir, build, err := cache.Get(ctx, cache.NewKey("dotnet-project").Files(output), func(dir string) error {
		return os.CopyFS(dir, os.DirFS(output))
	})
	if err != nil {
		return library{}, err
	}
	build.Cached = false
	built := library{[]string{filepath.Join(dir, filepath.Base(assembly))}, build, Packages(assembly), Projects(assembly)}
	builtProjects.Store(id, built)
	return built, nil
}

// msbuild returns the path of the project's assembly, among its dependencies in scratch.
func (s sdk) msbuild(ctx context.Context, implementation *Implementation, scratch string) (string, error) {
	project := string(implementation.Project)
	args := []string{
		"build", project, "--configuration", "Release", "--artifacts-path", scratch, "--disable-build-servers",
		"-target:Build", "-getProperty:TargetPath",
		"-property:CopyLocalLockFileAssemblies=true", "-property:UseAppHost=false", "-property:GeneratePackageOnBuild=false",
		// Paths and the commit would make equal code differ.
		"-property:DebugType=none", "-property:IncludeSourceRevisionInInformationalVersion=false",
	}
	if implementation.Framework != "" {
		// As --framework, it would still be restored for every target.
		args = append(args, "--framework", implementation.Framework, "-property:TargetFrameworks="+implementation.Framework)
	}
	printed, err := cache.Compiler{Path: s.Path, Args: args, Dir: filepath.Dir(project), Env: quietEnv}.Run(ctx)
	if err != nil {
		return "", err
	}
	lines := strings.Split(strings.TrimSpace(printed), "\n")
	assembly := lines[len(lines)-1]
	if assembly == "" {
		return "", errors.New(project + " has several target frameworks; pick one with framework")
	}
	if _, err := os.Stat(assembly); err != nil {
		return "", fmt.Errorf("%s was built, but not its assembly: %w", project, err)
	}
	return assembly, nil
}
