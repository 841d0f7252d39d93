package revision

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// Only dependencies and fixtures are shared with the old tree. Any other
// untracked file could be built from the new code, which would then be compared
// with itself and always pass.

const nodeModules = "node_modules"

// shareNodeModules makes the checkout's installed packages visible in tree.
func shareNodeModules(ctx context.Context, plan *suite.Plan, top, tree string) error {
	untracked, err := git(ctx, top, "", "ls-files", "--others", "--directory", "-z")
	if err != nil {
		return err
	}
	for path := range strings.SplitSeq(untracked, "\x00") {
		if filepath.Base(path) == nodeModules && !exists(filepath.Join(tree, path)) {
			if err := linkPackages(top, tree, path); err != nil {
				return err
			}
			if err := relinkLocalPackages(top, tree, filepath.Dir(filepath.Clean(path))); err != nil {
				return err
			}
			plan.Warnings = append(plan.Warnings, lockfileWarnings(top, tree, filepath.Dir(filepath.Clean(path)))...)
		}
	}
	return nil
}

// lockfileWarnings names the lock files in a folder that differ between the two sides.
func lockfileWarnings(top, tree, folder string) []schema.Warning {
	var warnings []schema.Warning
	for _, name := range []string{"package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "deno.lock"} {
		path := filepath.Join(folder, name)
		current, _ := os.ReadFile(filepath.Join(top, path))
		if old, err := os.ReadFile(filepath.Join(tree, path)); err == nil && !bytes.Equal(old, current) {
			warnings = append(warnings, schema.Warning{
				Code:    "dependencies-shared",
				Message: path + " has changed, but old and new both use the installed packages",
				Advice:  "the ratios can be used for your own code only. To measure the packages, run the suite before and after installing them, and use orchestrate compare",
			})
		}
	}
	return warnings
}

// linkPackages links the packages in one folder one by one, so that a package of
// the repository's own workspace leads to its old source.
func linkPackages(top, tree, folder string) error {
	entries, err := os.ReadDir(filepath.Join(top, folder))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.IsDir() && (strings.HasPrefix(entry.Name(), "@") || entry.Name() == ".bin") {
			err = linkPackages(top, tree, path)
		} else {
			err = link(oldSource(top, tree, path), filepath.Join(tree, path))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func oldSource(top, tree, path string) string {
	installed := filepath.Join(top, path)
	target, err := filepath.EvalSymlinks(installed)
	if err != nil {
		return installed
	}
	within, err := filepath.Rel(top, target)
	if err != nil || !filepath.IsLocal(within) || slices.Contains(strings.Split(within, string(filepath.Separator)), nodeModules) {
		return installed
	}
	return filepath.Join(tree, within)
}

// shareFixtures supplies pinned inputs that are kept out of git.
func shareFixtures(plan *suite.Plan, tree, prefix string) error {
	for _, fixture := range plan.Fixtures {
		fromSuite, err := filepath.Rel(plan.Dir, fixture.Path)
		path := filepath.Join(prefix, fromSuite)
		if err != nil || !filepath.IsLocal(path) || exists(filepath.Join(tree, path)) {
			continue
		}
		if err := link(fixture.Path, filepath.Join(tree, path)); err != nil {
			return err
		}
	}
	return nil
}

func link(target, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.Symlink(target, path)
}
