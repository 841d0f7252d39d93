package jmh

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/jvm"
)

var (
	sourceTypes = []string{".java", ".kt", ".scala", ".groovy"}
	// annotation must begin its line, or follow others, so that comments and strings do not count.
	annotation = regexp.MustCompile(`(?m)^[ \t]*(@\w+(\(.*\))?[ \t]+)*@(org\.openjdk\.jmh\.annotations\.)?Benchmark\b`)
)

// discover gives one implementation for each build, so that its modules are compiled together.
func discover(_ context.Context, dir string) ([]adapters.Found, error) {
	projects, _, err := findSources(dir)
	var found []adapters.Found
	for _, project := range projects {
		folder, err := filepath.Rel(dir, project.Root)
		if err != nil || !filepath.IsLocal(folder) {
			folder = "."
		}
		name := filepath.ToSlash(folder)
		if folder == "." {
			name = adapterName
		}
		found = append(found, adapters.Found{Name: name, Keys: map[string]any{"project": filepath.ToSlash(folder)}})
	}
	return found, err
}

// findSources gathers the files below dir that hold a benchmark, by the build that they belong to.
func findSources(dir string) (projects []jvm.Project, sources map[jvm.Project][]string, err error) {
	names, err := jvm.Files(dir)
	sources = map[jvm.Project][]string{}
	holders := map[string]jvm.Project{}
	for _, name := range names {
		path := filepath.Join(dir, name)
		if !isSource(name) || !hasBenchmark(path) {
			continue
		}
		project, known := holders[filepath.Dir(path)]
		if !known {
			project, _ = jvm.Holding(path)
			holders[filepath.Dir(path)] = project
		}
		if project.Root == "" {
			continue
		}
		if sources[project] == nil {
			projects = append(projects, project)
		}
		sources[project] = append(sources[project], path)
	}
	return projects, sources, err
}

// isSource leaves out the templates and test inputs that a build never compiles.
func isSource(name string) bool {
	return slices.Contains(sourceTypes, filepath.Ext(name)) && !slices.ContainsFunc(strings.Split(filepath.ToSlash(name), "/"), func(part string) bool {
		return part == "resources" || part == "testdata" || strings.HasPrefix(part, ".")
	})
}

func hasBenchmark(path string) bool {
	text, _ := os.ReadFile(path) // The build reports a file that cannot be read.
	return bytes.Contains(text, []byte("org.openjdk.jmh.annotations")) && annotation.Match(text)
}
