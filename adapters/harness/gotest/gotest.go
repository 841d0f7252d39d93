// Package gotest measures the benchmarks of Go packages, unchanged. It is not an API.
//
// A package's test binary is built once, with an overlay of the toolchain's package
// testing that lets one benchmark serve batches over the child protocol. go test's
// own timer still times them, so only the choice of b.N and of the moment is ours.
//
// That choice can matter: a benchmark may set up inside its time, or slow down as b.N
// grows. A short probe looks for both, and then lengthens the batches or leaves the
// benchmark to go test's own loop, whose output package gobench reads.
package gotest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/gobuild"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/schema"
)

// Adapter runs the benchmarks of go test.
var Adapter = (&driver.Driver[Implementation, *Implementation]{
	Name:        "go test",
	Source:      func(i *Implementation) string { return fmt.Sprint(i.Package, i.Native) },
	Build:       open,
	FixedCounts: true,
	Collects:    true,
}).Serve(adapters.Adapter{
	Name:           "gotest",
	Key:            "gotest",
	Influences:     gobuild.Influences,
	Find:           toolchain.Go.Find,
	Project:        gobuild.Project,
	BenchmarkFiles: benchmarkFiles,
	Discover:       discover,
})

// Implementation is the value of a benchmark's gotest key.
type Implementation struct {
	// Package is the folder of a package inside a module, or ends in /... for all below it.
	Package Packages `yaml:"package" jsonschema:"required"`
	// Native asks for go test's own loop instead of paired rounds.
	Native           bool `yaml:"native"`
	driver.Selection `yaml:",inline"`
}

// Packages is an absolute folder, which may end in /... as for the go command.
type Packages string

const allBelow = "/..."

// SetFolders tells the suite's reader to resolve and check the folder.
func (p *Packages) SetFolders(absolute string, below bool) {
	if *p = Packages(absolute); below {
		*p += allBelow
	}
}

// discover needs one implementation for any number of modules, since each package
// is built in its own folder.
func discover(ctx context.Context, dir string) ([]adapters.Found, error) {
	packages, err := findPackages(ctx, dir)
	if len(packages) == 0 {
		return nil, err
	}
	return []adapters.Found{{Name: "go", Keys: map[string]any{"package": "." + allBelow}}}, err
}

// open builds nothing yet, since a filter may spare most packages.
func open(ctx context.Context, _ adapters.Job, implementation *Implementation) (driver.Harness, schema.Build, error) {
	folder, below := strings.CutSuffix(string(implementation.Package), allBelow)
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return nil, schema.Build{}, fmt.Errorf("package must name a folder, not the file %s", folder)
	}
	if !below {
		return newProject([]*sourcePackage{{folder: folder}}, implementation.Native), schema.Build{}, nil
	}
	packages, err := findPackages(ctx, folder)
	if err == nil && len(packages) == 0 {
		err = fmt.Errorf("no package of a Go module in %s has a benchmark", filepath.Join(folder, "..."))
	}
	return newProject(packages, implementation.Native), schema.Build{}, err
}
