package java

import (
	"context"
	"io/fs"
	"os"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

// Extend compiles another adapter's harness beside ours, whose channel and counters it
// shares, and against libraries. It returns the class path of the two harnesses.
func Extend(ctx context.Context, jdk adapters.Toolchain, sources fs.FS, libraries []string) ([]string, error) {
	harness, err := compileHarness(ctx, jdk)
	if err != nil {
		return nil, err
	}
	key := newKey("java-extension", jdk, harnessCompilerArgs).Files(libraries...)
	names, _ := fs.Glob(sources, "*/*")
	for _, name := range names {
		text, _ := fs.ReadFile(sources, name)
		key.Text(name, string(text))
	}
	classes, _, err := cache.Get(ctx, key, func(dir string) error {
		if err := os.CopyFS(dir, sources); err != nil {
			return err
		}
		files, err := javaFiles(adapters.Path(dir))
		if err != nil {
			return err
		}
		paths := []string{"-proc:none", "-cp", joinPaths(append([]string{harness}, libraries...)), "-sourcepath", dir, "-d", dir}
		return javac(ctx, jdk, dir, harnessCompilerArgs, paths, files)
	})
	return []string{classes, harness}, err
}

// VMArgs are what the harness's channel and counters need.
func VMArgs() []string { return slices.Clone(vmArgs) }
