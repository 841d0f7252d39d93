// Package benchmarkdotnet drives the benchmarks of a BenchmarkDotNet project. It is not an API.
//
// It builds the project outside the user's tree, and launches the program for each
// process with a filter for one case. BenchmarkDotNet is told to measure in that
// very process and to keep its outliers. Package bdnexport reads what it exports.
package benchmarkdotnet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/buildcache"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/toolchain"
	"github.com/orchestrate/orchestrate/schema"
)

const adapterName = "benchmarkdotnet"

// Adapter runs BenchmarkDotNet projects.
var Adapter = (&driver.Driver[Implementation, *Implementation]{
	Source:      func(i *Implementation) string { return string(i.Project) + " " + i.Framework },
	Build:       build,
	FixedCounts: true,
	Collects:    true,
}).Serve(adapters.Adapter{
	Name:       adapterName,
	Key:        adapterName,
	Influences: []string{"DOTNET_Tiered*", "DOTNET_TC_*", "DOTNET_ReadyToRun", "DOTNET_gc*", "DOTNET_GC*", "DOTNET_Enable*", "COMPlus_*"},
	Find:       toolchain.DotnetSDK.Find,
})

// Implementation is the value of a benchmark's benchmarkdotnet key.
type Implementation struct {
	// Project is the project file of a program that hands its arguments to BenchmarkSwitcher.
	Project adapters.Path `yaml:"project" jsonschema:"required"`
	// Framework, such as net8.0, chooses among the project's target frameworks.
	Framework        string `yaml:"framework"`
	driver.Selection `yaml:",inline"`
}

// Validate checks what the tags cannot.
func (i *Implementation) Validate() error {
	if !strings.HasSuffix(filepath.Ext(string(i.Project)), "proj") {
		return errors.New("project must name the project file, such as Benchmarks.csproj")
	}
	return i.Selection.Validate()
}

func environment(job adapters.Job) []string {
	return []string{"DOTNET_ROOT=" + filepath.Dir(job.Toolchain.Path), "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_LTTNG=0"}
}

// build keeps obj and bin out of the user's tree. It builds on every run, because
// only MSBuild knows what a project reads.
func build(ctx context.Context, job adapters.Job, implementation *Implementation) (driver.Harness, schema.Build, error) {
	scratch, err := os.MkdirTemp("", "orchestrate-benchmarkdotnet-")
	if err != nil {
		return nil, schema.Build{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	project, output := string(implementation.Project), filepath.Join(scratch, "output")
	// Debug information would hold the scratch folder's name, and so change the digest.
	args := []string{"build", project, "--configuration", "Release", "--artifacts-path", scratch, "--output", output,
		"--disable-build-servers", "--verbosity", "quiet", "-p:DebugType=none"}
	if implementation.Framework != "" {
		args = append(args, "--framework", implementation.Framework)
	}
	if _, err := (buildcache.Compiler{Path: job.Toolchain.Path, Args: args, Dir: filepath.Dir(project), Env: environment(job)}).Run(ctx); err != nil {
		return nil, schema.Build{}, err
	}
	name, err := assemblyName(output, project)
	if err != nil {
		return nil, schema.Build{}, err
	}
	dir, built, err := buildcache.Get(ctx, buildcache.NewKey(adapterName, job.Toolchain.Version).Files(output), func(dir string) error {
		return os.CopyFS(dir, os.DirFS(output))
	})
	built.Cached = false
	return assembly(filepath.Join(dir, name+".dll")), built, err
}

// assemblyName finds the program among the outputs. Referenced programs lie there too.
func assemblyName(output, project string) (string, error) {
	files, err := os.ReadDir(output)
	if err != nil {
		return "", err
	}
	var programs []string
	for _, file := range files {
		if name, found := strings.CutSuffix(file.Name(), ".runtimeconfig.json"); found {
			if name+filepath.Ext(project) == filepath.Base(project) {
				return name, nil
			}
			programs = append(programs, name)
		}
	}
	if len(programs) != 1 {
		return "", fmt.Errorf("%s built %d programs for .NET instead of one; set its OutputType to Exe, and name its assembly after it", project, len(programs))
	}
	return programs[0], nil
}
