package jsbench

import (
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

var (
	benchmarkName = regexp.MustCompile(`\.bench(mark)?\.\w+$`)
	benchmarkPath = regexp.MustCompile(`(?i)bench|(^|[/._-])perf`)
	testName      = regexp.MustCompile(`\.(test|spec)\.\w+$`)
	configFlag    = regexp.MustCompile(`\bvitest\b[^&|;]*\s(?:--config|-c)[\s=]+["']?([^\s"']+)`)
)

// discover reads files and runs none, since running is safe only for what is a benchmark.
// That is a module which, with those it imports, declares benchmarks and runs them,
// and which is not itself a part of something else.
func discover(ctx context.Context, library, dir string) ([]adapters.Found, error) {
	modules, err := readModules(ctx, dir)
	if err != nil {
		return nil, err
	}
	chosen := map[string]bool{}
	for name, m := range modules {
		if isBenchmark(library, dir, name, m, modules) {
			chosen[name] = true
		}
	}
	parts := map[string]bool{}
	for name, m := range modules {
		for _, imported := range m.imports {
			// vitest runs each of its files, whatever imports them.
			standsAlone := library == vitest && (benchmarkName.MatchString(imported) || modules[imported].has(inSource))
			if !standsAlone && (chosen[name] || modules[imported].has(exports)) {
				parts[imported] = true
			}
		}
	}
	var found []adapters.Found
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if !parts[name] {
			found = append(found, adapters.Found{Name: name, Keys: keysOf(library, dir, name)})
		}
	}
	return found, nil
}

func isBenchmark(library, dir, name string, m module, modules map[string]module) bool {
	uses := map[string]trait{"tinybench": usesTinybench, "mitata": usesMitata, vitest: usesVitestBench}[library]
	if testName.MatchString(name) || !m.has(uses) && !benchmarkPath.MatchString(filepath.Base(dir)+"/"+name) {
		return false
	}
	all := traitsWithImports(name, modules)
	if library == vitest {
		return m.has(uses|callsBench) || m.has(takesBench) || benchmarkName.MatchString(name) && all.has(uses)
	}
	return all.has(uses | callsRun | map[string]trait{"tinybench": callsAdd, "mitata": callsBench}[library])
}

// keysOf runs a file as its package's scripts would.
func keysOf(library, dir, name string) map[string]any {
	keys := map[string]any{"source": name}
	relative := func(path string) string {
		within, _ := filepath.Rel(dir, path) // both are absolute
		return filepath.ToSlash(within)
	}
	dir, _ = filepath.Abs(dir)
	source := filepath.Join(dir, name)
	root := packageRoot(filepath.Dir(source))
	if library != vitest {
		if root != dir && walk.IsFile(filepath.Join(root, "package.json")) {
			keys["dir"] = relative(root)
		}
	} else if config := benchConfig(root); config != "" {
		keys["config"], keys["dir"] = relative(config), relative(root)
	}
	return keys
}

// benchConfig is the config that a package's scripts give to vitest bench, if any.
func benchConfig(root string) string {
	scripts := readManifest(root).Scripts
	for _, name := range slices.Sorted(maps.Keys(scripts)) {
		if !slices.Contains(strings.Fields(scripts[name]), "bench") {
			continue
		}
		if match := configFlag.FindStringSubmatch(scripts[name]); match != nil && walk.IsFile(filepath.Join(root, match[1])) {
			return filepath.Join(root, match[1])
		}
	}
	return ""
}
