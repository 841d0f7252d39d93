package benchmarkdotnet

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

const harnessName = "OrchestrateHarness.exe"

//go:embed harness/*.cs
var harnessFiles embed.FS

// oneTarget keeps MSBuild from restoring the project's other targets, which the SDK may
// not know. On the command line, it would also reach the projects that this one refers to.
const oneTarget = `<Project><PropertyGroup Condition="'$(MSBuildProjectFile)' == '$(OrchestrateProject)'">
<TargetFrameworks>$(OrchestrateFramework)</TargetFrameworks></PropertyGroup></Project>`

// project is a built BenchmarkDotNet project, with our harness beside its assembly.
type project struct {
	assembly string
	// host is the dotnet executable that has the runtime for it.
	host   string
	native bool
	cases  caseIndex
}

func environment(dotnet string) []string {
	return []string{"DOTNET_ROOT=" + filepath.Dir(dotnet), "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_LTTNG=0"}
}

// build keeps obj and bin out of the user's tree. It builds on every run, because
// only MSBuild knows what a project reads.
func build(ctx context.Context, job adapters.Job, implementation *Implementation) (driver.Harness, schema.Build, error) {
	scratch, remove, err := cache.Scratch(adapterName)
	if err != nil {
		return nil, schema.Build{}, err
	}
	defer remove()
	target, err := chooseTarget(ctx, job, implementation)
	if err != nil {
		return nil, schema.Build{}, err
	}
	assembly, err := compile(ctx, job, string(implementation.Project), target.framework, scratch)
	if err != nil {
		return nil, schema.Build{}, err
	}
	harness, err := dotnet.BuildHarnessWith(ctx, target.runtime, harnessFiles, "Orchestrate.Attributed.Program")
	if err != nil {
		return nil, schema.Build{}, err
	}
	output := filepath.Dir(assembly)
	dir, built, err := cache.Get(ctx, cache.NewKey(adapterName, job.Toolchain.Version).Files(output, harness), func(dir string) error {
		program, err := os.ReadFile(harness)
		return errors.Join(err, os.CopyFS(dir, os.DirFS(output)), os.WriteFile(filepath.Join(dir, harnessName), program, 0o600))
	})
	built.Cached = false
	return &project{assembly: filepath.Join(dir, filepath.Base(assembly)), host: target.runtime.Path, native: implementation.Native}, built, err
}

// compile returns the path of the project's assembly, among its dependencies in scratch.
func compile(ctx context.Context, job adapters.Job, project, framework, scratch string) (string, error) {
	targets := filepath.Join(scratch, "OneTarget.targets")
	if err := os.WriteFile(targets, []byte(oneTarget), 0o600); err != nil {
		return "", err
	}
	printed, err := msbuild(ctx, job, project, "build", project, "--configuration", "Release", "--framework", framework,
		"--artifacts-path", scratch, "--output", filepath.Join(scratch, "output"), "--disable-build-servers", "-target:Build", "-getProperty:TargetPath",
		"-p:CustomBeforeMicrosoftCommonCrossTargetingTargets="+targets, "-p:OrchestrateProject="+filepath.Base(project), "-p:OrchestrateFramework="+framework,
		// These let a library run too.
		"-p:GenerateRuntimeConfigurationFiles=true", "-p:CopyLocalLockFileAssemblies=true", "-p:UseAppHost=false", "-p:GeneratePackageOnBuild=false",
		// Warnings would crowd the errors out of a message.
		"-p:WarningLevel=0",
		// Paths and the commit would make equal code differ.
		"-p:DebugType=none", "-p:IncludeSourceRevisionInInformationalVersion=false")
	if err != nil {
		return "", err
	}
	printed = strings.TrimSpace(printed)
	assembly := printed[strings.LastIndex(printed, "\n")+1:]
	if _, err := os.Stat(assembly); err != nil {
		return "", fmt.Errorf("%s was built, but not its assembly: %w", project, err)
	}
	return assembly, nil
}

func msbuild(ctx context.Context, job adapters.Job, project string, args ...string) (string, error) {
	return cache.Compiler{Path: job.Toolchain.Path, Args: args, Dir: filepath.Dir(project), Env: environment(job.Toolchain.Path)}.Run(ctx)
}

// harness launches our program with the project's dependencies and runtime settings.
// As under BenchmarkDotNet, it runs among the files that the build put out.
func (p *project) harness(job adapters.Job, env []string, args ...string) (adapters.Job, child.Command) {
	stem := strings.TrimSuffix(p.assembly, filepath.Ext(p.assembly))
	job.Dir = filepath.Dir(p.assembly)
	return job, child.Command{
		Path: p.host,
		Args: slices.Concat([]string{"exec", "--runtimeconfig", stem + ".runtimeconfig.json", "--depsfile", stem + ".deps.json"},
			job.Runtime.Args, []string{filepath.Join(job.Dir, harnessName), p.assembly}, args),
		Env: append(environment(p.host), env...),
	}
}
