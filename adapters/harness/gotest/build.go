package gotest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Windows needs the extension, and other systems do not mind it.
const executableName = "test.exe"

var errNoTests = errors.New("has no test files")

// testBinary is one package's compiled tests.
type testBinary struct {
	path, folder, module string
	build                schema.Build
	// version is of the Go that built it, which a toolchain line may have chosen.
	version string
	// unsteppable says why it was built without the overlay.
	unsteppable error
}

// command launches the binary without its tests.
func (t *testBinary) command(job adapters.Job, flags ...string) child.Command {
	return child.Command{Path: t.path, Args: slices.Concat([]string{"-test.run=^$"}, job.Runtime.Args, flags)}
}

// run launches the binary in its package's folder, as go test does. It returns all
// of standard output, and the excerpt that a report may keep.
func (t *testBinary) run(ctx context.Context, job adapters.Job, flags ...string) (stdout, kept string, err error) {
	var whole strings.Builder
	command := t.command(job, flags...)
	job.Dir, command.Stdout = t.folder, &whole
	kept, err = child.Run(ctx, job, command)
	return whole.String(), kept, err
}

type goEnv struct {
	GOROOT, GOMODCACHE, GOMOD, GOWORK, GOVERSION, GOFLAGS string
}

// builder runs the go command in a package's folder.
type builder struct {
	tool cache.Compiler
	env  goEnv
}

// build tries the overlay first, unless the user asked for go test's own loop.
func build(ctx context.Context, job adapters.Job, folder string, native bool) (*testBinary, error) {
	b, err := newBuilder(ctx, job, folder)
	if err != nil {
		return nil, err
	}
	if native {
		return b.build(ctx)
	}
	scratch, err := os.MkdirTemp("", "orchestrate-gotest-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	overlay, unsteppable := writeOverlay(b.env, scratch)
	if unsteppable == nil {
		binary, err := b.build(ctx, "-overlay", overlay)
		if err == nil || errors.Is(err, errNoTests) {
			return binary, err
		}
		unsteppable = fmt.Errorf("stepping does not compile with %s", b.env.GOVERSION)
	}
	binary, err := b.build(ctx)
	if err == nil {
		binary.unsteppable = unsteppable
	}
	return binary, err
}

func newBuilder(ctx context.Context, job adapters.Job, folder string) (*builder, error) {
	b := &builder{tool: cache.Compiler{Path: job.Toolchain.Path, Dir: folder, Env: toolchain.GoEnv(job.Runtime)}}
	settings, err := b.run(ctx, "env", "-json", "GOROOT", "GOMODCACHE", "GOMOD", "GOWORK", "GOVERSION", "GOFLAGS")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(settings), &b.env); err != nil {
		return nil, err
	}
	if b.env.GOWORK == "" || b.env.GOWORK == "off" {
		return b, nil
	}
	// Go refuses a module that lies in a workspace without being one of its members.
	members, err := b.run(ctx, "list", "-m", "-f", "{{.GoMod}}")
	if !slices.Contains(strings.Split(members, "\n"), b.env.GOMOD) {
		b.tool.Env = append(b.tool.Env, "GOWORK=off")
	}
	return b, err
}

func (b *builder) run(ctx context.Context, args ...string) (string, error) {
	tool := b.tool
	tool.Args = args
	return tool.Run(ctx)
}

// build keys the test binary by the build IDs of its packages, which cover all
// that Go knows it to read.
func (b *builder) build(ctx context.Context, flags ...string) (*testBinary, error) {
	onPackage := func(args ...string) (string, error) {
		return b.run(ctx, slices.Concat(args, flags, []string{"."})...)
	}
	compile := func(executable string) error {
		_, err := onPackage("test", "-c", "-vet=off", "-o", executable)
		return err
	}
	ids, err := onPackage("list", "-test", "-deps", "-export", "-f", "{{.ImportPath}} {{.BuildID}} {{.DefaultGODEBUG}}")
	if err != nil && strings.Contains(err.Error(), "build constraints exclude all Go files in "+b.tool.Dir) {
		return nil, fmt.Errorf("%s %w that its build constraints let in", b.tool.Dir, errNoTests)
	}
	if err != nil {
		// The compiler says the same without the list of packages.
		return nil, cmp.Or(compile(os.DevNull), err)
	}
	key := cache.NewKey("gotest", b.env.GOVERSION, b.env.GOFLAGS, ids)
	if err := key.AddCgoInputs(ctx, &b.tool, ids, func(flags ...string) (string, error) {
		return onPackage(append([]string{"list", "-test"}, flags...)...)
	}); err != nil {
		return nil, err
	}
	dir, built, err := cache.Get(ctx, key, func(dir string) error {
		executable := filepath.Join(dir, executableName)
		if err := compile(executable); err != nil {
			return err
		}
		if _, err := os.Stat(executable); err != nil {
			return fmt.Errorf("%s %w", b.tool.Dir, errNoTests)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	goMod, _ := os.ReadFile(b.env.GOMOD) // The build has read it.
	return &testBinary{
		path: filepath.Join(dir, executableName), folder: b.tool.Dir, module: modfile.ModulePath(goMod),
		build: built, version: strings.TrimPrefix(b.env.GOVERSION, "go"),
	}, nil
}
