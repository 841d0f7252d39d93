package revision

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// Only what is surely a benchmark is copied to the old tree. With a file of the code
// under test, new code would be compared with itself.

// benchmarkFiles recognises those of each harness by name and content.
var benchmarkFiles = []struct{ name, content *regexp.Regexp }{
	{regexp.MustCompile(`_test\.go$`), regexp.MustCompile(`(?m)^func Benchmark`)},
	{regexp.MustCompile(`\.(java|kt|scala|groovy)$`), regexp.MustCompile(`(?m)^\s*import\s+org\.openjdk\.jmh\.`)},
	{regexp.MustCompile(`\.(cs|fs)$`), regexp.MustCompile(`\[<?Benchmark[\](,>]`)},
	{regexp.MustCompile(`\.[cm]?[jt]sx?$`), regexp.MustCompile(`(?m)^[^/*\n]*(from|require\(|import\()\s*['"](npm:)?(tinybench|mitata)['"@]`)},
	{regexp.MustCompile(`\.bench(mark)?\.[cm]?[jt]sx?$`), regexp.MustCompile(``)},
}

// copyBenchmarks puts today's benchmark files in the place of the commit's.
func (t *tree) copyBenchmarks(ctx context.Context, today *suite.Plan) error {
	listing, err := git(ctx, t.top, "", "ls-files", "--cached", "--others", "--exclude-standard", "-z")
	if err != nil {
		return err
	}
	files := slices.DeleteFunc(strings.Split(listing, "\x00"), func(path string) bool {
		info, err := os.Stat(filepath.Join(t.top, path))
		return err != nil || !info.Mode().IsRegular() || strings.Contains("/"+path, "/"+nodeModules+"/")
	})
	copies, goTests := map[string]bool{}, map[string][]string{}
	sources := t.sourcesOf(today)
	for _, path := range files {
		path = filepath.FromSlash(path)
		input := slices.Contains(strings.Split(path, string(filepath.Separator)), "testdata")
		switch isBenchmark := isBenchmarkFile(filepath.Join(t.top, path)); {
		case isBenchmark && !strings.HasSuffix(path, "_test.go"), (input || sources[path]) && !exists(filepath.Join(t.root, path)):
			copies[path] = true
		case strings.HasSuffix(path, "_test.go"):
			goTests[filepath.Dir(path)] = append(goTests[filepath.Dir(path)], filepath.Join(t.top, path))
		}
	}
	var changed []string
	for _, folder := range slices.Sorted(maps.Keys(goTests)) {
		// A package that the commit lacks has no old code to measure.
		if !slices.ContainsFunc(goTests[folder], isBenchmarkFile) || !exists(filepath.Join(t.root, folder)) {
			continue
		}
		if err := replaceGoTests(goTests[folder], filepath.Join(t.root, folder)); err != nil {
			return err
		}
		changed = append(changed, filepath.ToSlash(filepath.Join(folder, "*_test.go")))
	}
	for _, path := range slices.Sorted(maps.Keys(copies)) {
		content, err := os.ReadFile(filepath.Join(t.top, path))
		if old, missing := os.ReadFile(filepath.Join(t.root, path)); err == nil && (missing != nil || !bytes.Equal(old, content)) {
			changed, err = append(changed, filepath.ToSlash(path)), replace(filepath.Join(t.root, path), content)
		}
		if err != nil {
			return err
		}
	}
	warning := schema.Warning{
		Code: "same-benchmarks", Message: "the old code ran with today's " + abridge(changed),
		Advice: "the ratios can be used, but miss any change inside those files. Check that they hold no code under test",
	}
	if len(changed) > 0 && !slices.Contains(today.Warnings, warning) {
		today.Warnings = append(today.Warnings, warning)
	}
	return nil
}

// sourcesOf gives the files that a suite names as sources, from the top of the checkout.
func (t *tree) sourcesOf(plan *suite.Plan) map[string]bool {
	sources := map[string]bool{}
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			if path, err := filepath.Rel(plan.Dir, contender.Source); err == nil {
				sources[filepath.Join(t.prefix, path)] = true
			}
		}
	}
	return sources
}

func isBenchmarkFile(path string) bool {
	for _, kind := range benchmarkFiles {
		if kind.name.MatchString(path) {
			if content, err := os.ReadFile(path); err == nil && kind.content.Match(content) {
				return true
			}
		}
	}
	return false
}

// replace does not write through a link, which could lead into the user's checkout.
func replace(path string, content []byte) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
