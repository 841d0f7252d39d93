package java

import (
	"context"
	"io/fs"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
)

// Extend compiles another adapter's harness beside ours, whose channel and counters it
// shares, and against libraries. It returns the class path of the two harnesses.
func Extend(ctx context.Context, jdk adapters.Toolchain, sources fs.FS, libraries []string) ([]string, error) {
	harness, err := compileHarness(ctx, jdk)
	if err != nil {
		return nil, err
	}
	classes, err := compileOwn(ctx, jdk, sources, append([]string{harness}, libraries...))
	return []string{classes, harness}, err
}

// VMArgs are what the harness's channel and counters need.
func VMArgs() []string { return slices.Clone(vmArgs) }
