// Package gotest drives the benchmarks of a Go package. It is not an API.
//
// It compiles the package's test binary once, and launches it for each process with
// a pattern that matches one benchmark. The repeats of -count are the warm-up and
// then the samples. Sub-benchmarks exist only while their parent runs, so listing
// calls each benchmark once. Package gobench reads what the binary prints.
package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/buildcache"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/toolchain"
	"github.com/orchestrate/orchestrate/schema"
)

// Windows needs the extension, and other systems do not mind it.
const executableName = "test.exe"

// Adapter runs the benchmarks of go test.
var Adapter = (&driver.Driver[Implementation, *Implementation]{
	Source:      func(i *Implementation) string { return string(i.Package) },
	Build:       build,
	FixedCounts: true,
	Collects:    true,
}).Serve(adapters.Adapter{
	Name:       "gotest",
	Key:        "gotest",
	Influences: []string{"GOGC", "GOMEMLIMIT", "GOMAXPROCS", "GODEBUG", "GOFLAGS", "GOEXPERIMENT", "GOAMD64", "GOARM64"},
	Find:       toolchain.Go.Find,
})

// Implementation is the value of a benchmark's gotest key.
type Implementation struct {
	// Package is the folder of the package, inside a module.
	Package          adapters.Path `yaml:"package" jsonschema:"required"`
	driver.Selection `yaml:",inline"`
}

// build keys the test binary by the build IDs of its packages, which cover all
// that Go knows it to read.
func build(ctx context.Context, job adapters.Job, implementation *Implementation) (driver.Harness, schema.Build, error) {
	folder := string(implementation.Package)
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return nil, schema.Build{}, fmt.Errorf("package must name a folder, not the file %s", folder)
	}
	run := func(args ...string) (string, error) {
		tool := buildcache.Compiler{Path: job.Toolchain.Path, Args: args, Dir: folder}
		for name, value := range job.Runtime.Env {
			tool.Env = append(tool.Env, name+"="+value)
		}
		return tool.Run(ctx)
	}
	compile := func(executable string) error {
		_, err := run("test", "-c", "-vet=off", "-o", executable, ".")
		return err
	}
	ids, err := run("list", "-test", "-deps", "-export", "-f", "{{.ImportPath}} {{.BuildID}} {{.DefaultGODEBUG}}", ".")
	if err != nil {
		// The compiler says the same without the list of packages.
		return nil, schema.Build{}, cmp.Or(compile(os.DevNull), err)
	}
	flags, err := run("env", "GOFLAGS")
	if err != nil {
		return nil, schema.Build{}, err
	}
	dir, built, err := buildcache.Get(ctx, buildcache.NewKey("gotest", job.Toolchain.Version, flags, ids), func(dir string) error {
		executable := filepath.Join(dir, executableName)
		if err := compile(executable); err != nil {
			return err
		}
		if _, err := os.Stat(executable); err != nil {
			return errors.New(folder + " has no test files")
		}
		return nil
	})
	return &testBinary{path: filepath.Join(dir, executableName), folder: folder}, built, err
}
