package dotnet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/schema"
)

// builtProjects spares the other functions and params of a run a build of their own.
var builtProjects sync.Map

func (s sdk) buildProject(ctx context.Context, implementation *Implementation) (library, error) {
	id := [3]string{s.Path, string(implementation.Project), implementation.Framework}
	if built, ok := builtProjects.Load(id); ok {
		return built.(library), nil
	}
	assembly, build, err := BuildProject(ctx, s.Path, string(implementation.Project), implementation.Framework, nil)
	if err != nil {
		return library{}, err
	}
	built := library{[]string{assembly}, build, Packages(assembly), Projects(assembly)}
	builtProjects.Store(id, built)
	return built, nil
}

// oneTarget keeps MSBuild from restoring the project's other targets, which the SDK may
// not know. On the command line, it would also reach the projects that this one refers to.
const oneTarget = `<Project><PropertyGroup Condition="'$(MSBuildProjectFile)' == '$(OrchestrateProject)'">
<TargetFrameworks>$(OrchestrateFramework)</TargetFrameworks></PropertyGroup></Project>`

// BuildProject returns a project's assembly, in the cache among its dependencies and the files
// beside. It keeps obj and bin out of the user's tree. It builds on every run, because only
// MSBuild knows what a project reads, and the cache entry is then keyed by what came out.
func BuildProject(ctx context.Context, dotnet, project, framework string, beside cache.Files) (string, schema.Build, error) {
	scratch, remove, err := cache.Scratch("dotnet")
	if err != nil {
		return "", schema.Build{}, err
	}
	defer remove()
	assembly, err := compileProject(ctx, dotnet, project, framework, scratch)
	if err != nil {
		return "", schema.Build{}, err
	}
	output := filepath.Dir(assembly)
	dir, build, err := beside.Unpack(ctx, cache.NewKey("dotnet-project").Files(output), func(dir string) error { return os.CopyFS(dir, os.DirFS(output)) })
	build.Cached = false
	return filepath.Join(dir, filepath.Base(assembly)), build, err
}

func compileProject(ctx context.Context, dotnet, project, framework, scratch string) (string, error) {
	args := []string{
		"--configuration", "Release", "--artifacts-path", scratch, "--output", filepath.Join(scratch, "output"),
		"--disable-build-servers", "-target:Build", "-getProperty:TargetPath",
		// These let a library run too.
		"-p:GenerateRuntimeConfigurationFiles=true", "-p:CopyLocalLockFileAssemblies=true", "-p:UseAppHost=false", "-p:GeneratePackageOnBuild=false",
		// Warnings would crowd the errors out of a message.
		"-p:WarningLevel=0",
		// Paths and the commit would make equal code differ.
		"-p:DebugType=none", "-p:IncludeSourceRevisionInInformationalVersion=false",
	}
	if framework != "" {
		targets := filepath.Join(scratch, "OneTarget.targets")
		if err := os.WriteFile(targets, []byte(oneTarget), 0o600); err != nil {
			return "", err
		}
		args = append(args, "--framework", framework, "-p:CustomBeforeMicrosoftCommonCrossTargetingTargets="+targets,
			"-p:OrchestrateProject="+filepath.Base(project), "-p:OrchestrateFramework="+framework)
	}
	printed, err := OnProject(ctx, dotnet, "build", project, args...)
	assembly := cache.LastLine(printed)
	switch {
	case err != nil:
		return "", err
	case assembly == "":
		return "", errors.New(project + " has several target frameworks; pick one with framework")
	case !walk.Exists(assembly):
		return "", fmt.Errorf("%s was built, but not its assembly %s", project, assembly)
	}
	return assembly, nil
}

// OnProject runs a command of the SDK in a project's folder.
func OnProject(ctx context.Context, dotnet, verb, project string, args ...string) (string, error) {
	return cache.Compiler{Path: dotnet, Args: append([]string{verb, project}, args...), Dir: filepath.Dir(project), Env: Environment(dotnet)}.Run(ctx)
}

// Environment keeps what a dotnet executable starts in turn on the same installation.
func Environment(dotnet string) []string {
	return append([]string{"DOTNET_ROOT=" + filepath.Dir(dotnet)}, quietEnv...)
}
