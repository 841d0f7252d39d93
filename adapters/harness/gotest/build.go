package gotest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/gobuild"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// testBinary is one package's compiled tests.
type testBinary struct {
	path, folder, module string
	build                schema.Build
	// compiled can be linked again, in another way.
	compiled *gobuild.Compiled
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

// build tries the overlay first, unless the user asked for go test's own loop.
func build(ctx context.Context, job adapters.Job, folder string, native bool) (*testBinary, error) {
	b, err := gobuild.New(ctx, job, folder)
	if err != nil {
		return nil, err
	}
	goMod, _ := os.ReadFile(b.Env.GOMOD) // The build reports one that cannot be read.
	t := &testBinary{folder: folder, module: modfile.ModulePath(goMod), version: strings.TrimPrefix(b.Env.GOVERSION, "go")}
	b.Tests = true
	var stepping, pared map[string][]byte
	if b.TrimPaths(ctx); !native {
		stepping, t.unsteppable = steppingOverlay(b.Env)
	}
	if job.Pared {
		pared = paredOverlay(folder)
	}
	b.Overlay = map[string][]byte{}
	maps.Copy(b.Overlay, stepping)
	maps.Copy(b.Overlay, pared)
	t.compiled, err = b.Compile(ctx)
	if err != nil && len(pared) > 0 { // What a benchmark needs is told by names alone.
		b.Overlay = stepping
		t.compiled, err = b.Compile(ctx)
	}
	if err != nil && len(stepping) > 0 && !errors.Is(err, gobuild.ErrNoTests) {
		b.Overlay, t.unsteppable = nil, fmt.Errorf("stepping does not compile with %s", b.Env.GOVERSION)
		t.compiled, err = b.Compile(ctx)
	}
	if err != nil {
		return nil, err
	}
	t.path, t.build, err = t.compiled.Link(ctx)
	return t, err
}
