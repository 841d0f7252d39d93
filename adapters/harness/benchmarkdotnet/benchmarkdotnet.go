// Package benchmarkdotnet runs the benchmarks of a BenchmarkDotNet project. It is not an API.
//
// It builds the project outside the user's tree, and puts a program of ours beside
// the assembly. That program finds BenchmarkDotNet's attributes by name, lists the
// cases that they describe, and calls one of them batch by batch as the .NET harness
// calls a plain function. So the project's Main and BenchmarkDotNet's engine do not run.
//
// Where that would change what a benchmark means, or the suite asks, BenchmarkDotNet
// measures one case in each launched process, and package bdnexport reads its export.
package benchmarkdotnet

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet"
)

const adapterName = "benchmarkdotnet"

// Adapter runs BenchmarkDotNet projects.
var Adapter = (&driver.Driver[Implementation, *Implementation]{
	Name:        "BenchmarkDotNet",
	Source:      func(i *Implementation) string { return fmt.Sprint(i.Project, " ", i.Framework, " ", i.Native) },
	Build:       build,
	FixedCounts: true,
	Collects:    true,
}).Serve(adapters.Adapter{
	Name:           adapterName,
	Key:            adapterName,
	Influences:     dotnet.Adapter.Influences,
	Find:           toolchain.DotnetSDK.Find,
	Project:        dotnet.Adapter.Project,
	BenchmarkFiles: adapters.FilesLike(`\.(cs|fs)$`, `\[<?Benchmark[\](,>]`),
	Discover:       discover,
})

// Implementation is the value of a benchmark's benchmarkdotnet key.
type Implementation struct {
	// Project is the file of the project that holds the benchmarks.
	Project adapters.Path `yaml:"project" jsonschema:"required"`
	// Framework, such as net8.0, chooses among the project's target frameworks.
	Framework string `yaml:"framework"`
	// Native measures in BenchmarkDotNet's own loop instead of in paired rounds.
	Native           bool `yaml:"native"`
	driver.Selection `yaml:",inline"`
}

// Validate checks what the tags cannot.
func (i *Implementation) Validate() error {
	if !strings.HasSuffix(filepath.Ext(string(i.Project)), "proj") {
		return errors.New("project must name the project file, such as Benchmarks.csproj")
	}
	return i.Selection.Validate()
}
