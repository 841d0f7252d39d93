package golang

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	driverFolder = "orchestratedriver"
	// Windows needs the extension, and other systems do not mind it.
	executableName = "benchmark.exe"
)

//go:embed harness/*.go
var harnessFiles embed.FS

// goEnv holds the settings that a package's build ID does not show.
type goEnv struct {
	GOMOD, GOVERSION, GOFLAGS string
}

// builder runs the go command in a package's folder.
type builder struct {
	tool    cache.Compiler
	env     goEnv
	scratch string
	// overlay maps a path to the file that stands in for it, or to "" to hide it.
	overlay map[string]string
	// target is the package that holds the driver.
	target string
}

func compile(ctx context.Context, job adapters.Job, function *adapters.Function) (string, schema.Build, error) {
	scratch, err := os.MkdirTemp("", "orchestrate-go-")
	if err != nil {
		return "", schema.Build{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b := &builder{scratch: scratch, overlay: map[string]string{}, target: "./" + driverFolder}
	pkg, err := b.prepare(ctx, job, function)
	if err != nil {
		return "", schema.Build{}, err
	}
	key, err := b.key(ctx)
	if err != nil && (pkg.lone || pkg.name == mainName) && len(pkg.siblings) > 0 {
		// Unrelated files may share a folder and a package name.
		b.hide(pkg.siblings)
		if alone, aloneErr := b.key(ctx); aloneErr == nil {
			key, err = alone, nil
		}
	}
	if err != nil {
		// go build says the same without the list of packages.
		_, buildErr := b.onDriver(ctx, "build", "-o", os.DevNull)
		return "", schema.Build{}, fmt.Errorf("in %s: %w", pkg.dir, cmp.Or(buildErr, err))
	}
	dir, build, err := cache.Get(ctx, key, func(dir string) error {
		_, err := b.onDriver(ctx, "build", "-o", filepath.Join(dir, executableName))
		return err
	})
	return filepath.Join(dir, executableName), build, err
}

// prepare reads the package and lays the driver over it.
func (b *builder) prepare(ctx context.Context, job adapters.Job, function *adapters.Function) (*sourcePackage, error) {
	source := string(function.Source)
	// Go ignores a go.mod in the temporary folder, which is where a source may lie.
	b.tool = cache.Compiler{Path: job.Toolchain.Path, Dir: filepath.Dir(source), Env: []string{"TMPDIR=" + b.scratch}}
	b.tool.Env = append(b.tool.Env, toolchain.GoEnv(job.Runtime)...)
	settings, err := b.run(ctx, "env", "-json", "GOMOD", "GOVERSION", "GOFLAGS")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(settings), &b.env); err != nil {
		return nil, err
	}
	pkg, err := readPackage(source, strings.TrimPrefix(b.env.GOMOD, os.DevNull))
	if err != nil {
		return nil, err
	}
	driver, err := generateDriver(pkg, function)
	if err != nil {
		return nil, err
	}
	b.hide(pkg.strangers)
	if pkg.name == mainName {
		err = b.joinProgram(pkg, driver)
	} else {
		err = b.place(driverFolder+"/main.go", []byte(driver))
	}
	errs := []error{err}
	names, _ := fs.Glob(harnessFiles, "harness/*")
	for _, name := range names {
		content, err := harnessFiles.ReadFile(name)
		errs = append(errs, err, b.place(driverFolder+"/"+name, content))
	}
	if pkg.lone {
		b.tool.Env = append(b.tool.Env, "GOWORK=off")
		language := strings.TrimPrefix(version.Lang(b.env.GOVERSION), "go")
		errs = append(errs, b.place("go.mod", []byte("module "+loneModule+"\ngo "+language+"\n")))
	}
	return pkg, errors.Join(errs...)
}

// place makes content appear under the package's folder.
func (b *builder) place(name string, content []byte) error {
	backing := filepath.Join(b.scratch, strings.ReplaceAll(name, "/", "-"))
	b.overlay[filepath.Join(b.tool.Dir, name)] = backing
	return os.WriteFile(backing, content, 0o600)
}

func (b *builder) hide(paths []string) {
	for _, path := range paths {
		b.overlay[path] = ""
	}
}

// key compiles every package, or finds it in Go's own cache, and takes their
// build IDs. Those cover all that Go knows the build to read, embedded files and
// replaced modules included.
func (b *builder) key(ctx context.Context) (*cache.Key, error) {
	ids, err := b.onDriver(ctx, "list", "-deps", "-export", "-f", "{{.ImportPath}} {{.BuildID}} {{.DefaultGODEBUG}}")
	if err != nil {
		return nil, err
	}
	key := cache.NewKey("go", b.env.GOVERSION, b.env.GOFLAGS, ids)
	return key, key.AddCgoInputs(ctx, &b.tool, ids, func(flags ...string) (string, error) {
		return b.onDriver(ctx, append([]string{"list"}, flags...)...)
	})
}

// onDriver runs a go subcommand on the driver. Without paths and version
// control in it, a build is the same wherever the checkout lies.
func (b *builder) onDriver(ctx context.Context, args ...string) (string, error) {
	overlay := filepath.Join(b.scratch, "overlay.json")
	content, err := json.Marshal(map[string]any{"Replace": b.overlay})
	if err := errors.Join(err, os.WriteFile(overlay, content, 0o600)); err != nil {
		return "", err
	}
	return b.run(ctx, slices.Concat(args, []string{"-trimpath", "-buildvcs=false", "-overlay", overlay, b.target})...)
}

func (b *builder) run(ctx context.Context, args ...string) (string, error) {
	tool := b.tool
	tool.Args = args
	return tool.Run(ctx)
}
