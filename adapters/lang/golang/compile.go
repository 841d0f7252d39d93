package golang

import (
	"context"
	"embed"
	"fmt"
	"go/version"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/gobuild"
)

const driverFolder = "orchestratedriver"

//go:embed harness/*.go
var harnessFiles embed.FS

// compile reads the function's package and lays the driver over it.
func compile(ctx context.Context, job adapters.Job, function *adapters.Function) (*gobuild.Compiled, error) {
	b, err := gobuild.New(ctx, job, filepath.Dir(string(function.Source)))
	if err != nil {
		return nil, err
	}
	// Without paths and version control in it, a build is the same wherever the checkout lies.
	b.Flags = []string{"-trimpath", "-buildvcs=false"}
	pkg, err := readPackage(string(function.Source), b.Env.GOMOD)
	if err != nil {
		return nil, err
	}
	driver, err := generateDriver(pkg, function)
	if err != nil {
		return nil, err
	}
	added := cache.Files{}.Add(driverFolder, harnessFiles)
	if pkg.name != mainName {
		b.Target, added[driverFolder+"/main.go"] = "./"+driverFolder, []byte(driver)
	} else if err := joinProgram(added, pkg, driver); err != nil {
		return nil, err
	}
	if pkg.lone {
		added["go.mod"] = []byte("module " + loneModule + "\ngo " + strings.TrimPrefix(version.Lang(b.Env.GOVERSION), "go") + "\n")
	}
	for name, content := range added {
		b.Overlay[filepath.Join(pkg.dir, name)] = content
	}
	without := func(paths []string) (*gobuild.Compiled, error) {
		for _, path := range paths {
			b.Overlay[path] = nil
		}
		return b.Compile(ctx)
	}
	compiled, err := without(pkg.strangers)
	if err != nil && (pkg.lone || pkg.name == mainName) && len(pkg.siblings) > 0 {
		// Unrelated files may share a folder and a package name.
		compiled, err = without(pkg.siblings)
	}
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", pkg.dir, err)
	}
	return compiled, nil
}
