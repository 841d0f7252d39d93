package jsbench

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// library is an installed package.
type library struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Folder  string `json:"folder"`
}

// supported gives the first and last major version whose insides the hooks know.
// A later tinybench is tried, since they use little more than its API.
var supported = map[string]struct {
	first, last int
	words       string
}{
	"tinybench": {2, 1 << 30, "2 or later"},
	"mitata":    {1, 1, "1"},
	vitest:      {1, 5, "1 to 5"},
}

// findLibrary finds the copy that source would import.
func findLibrary(name, source string) (library, error) {
	found, err := findPackage(name, source)
	if err != nil {
		return found, err
	}
	major, _ := majorAndMinor(found.Version)
	if versions := supported[name]; major < versions.first || major > versions.last {
		return found, fmt.Errorf("%s uses %s %s, and orchestrate can run version %s; change the version, or time the function with the js key",
			filepath.Base(source), name, found.Version, versions.words)
	}
	return found, nil
}

func findPackage(name, source string) (library, error) {
	folder := filepath.Join("node_modules", name)
	home := nearest(filepath.Dir(source), filepath.Join(folder, "package.json"))
	if home == "" {
		return library{}, fmt.Errorf("%s is not installed; %s", name, installAdvice(filepath.Dir(source)))
	}
	folder, err := filepath.EvalSymlinks(filepath.Join(home, folder))
	return library{Name: name, Version: readManifest(folder).Version, Folder: folder}, err
}

// installAdvice names the project's package manager, and the root of its workspace.
func installAdvice(dir string) string {
	managers := [][2]string{{"pnpm-lock.yaml", "pnpm"}, {"pnpm-workspace.yaml", "pnpm"}, {"yarn.lock", "yarn"}, {"bun.lock", "bun"}, {"bun.lockb", "bun"}, {"package-lock.json", "npm"}}
	for folder := dir; ; folder = filepath.Dir(folder) {
		if walk.IsFile(filepath.Join(folder, ".pnp.cjs")) {
			return "Yarn's Plug'n'Play is not supported, so run yarn install with YARN_NODE_LINKER=node-modules in " + folder
		}
		for _, manager := range managers {
			if walk.IsFile(filepath.Join(folder, manager[0])) {
				return fmt.Sprintf("run %s install in %s", manager[1], folder)
			}
		}
		if folder == filepath.Dir(folder) {
			return "run npm install in " + packageRoot(dir)
		}
	}
}

type manifest struct {
	Version string
	Scripts map[string]string
}

// readManifest leaves a broken package.json for Node.js to report.
func readManifest(dir string) manifest {
	var m manifest
	text, _ := os.ReadFile(filepath.Join(dir, "package.json"))
	_ = json.Unmarshal([]byte(strings.TrimPrefix(string(text), "\ufeff")), &m)
	return m
}

// packageRoot is where a package's scripts run.
func packageRoot(dir string) string { return cmp.Or(nearest(dir, "package.json"), dir) }

// vitestRoot is where one would run vitest for this file.
func vitestRoot(source string) string {
	var configs []string
	for _, name := range []string{"vitest.config", "vite.config", "vitest.workspace", "vitest.projects"} {
		for _, extension := range []string{".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json"} {
			configs = append(configs, name+extension)
		}
	}
	return cmp.Or(nearest(filepath.Dir(source), configs...), packageRoot(filepath.Dir(source)))
}

// nearest is the first folder, from dir upwards, that holds any of the files, or "".
func nearest(dir string, names ...string) string {
	if slices.ContainsFunc(names, func(name string) bool { return walk.IsFile(filepath.Join(dir, name)) }) {
		return dir
	}
	if filepath.Dir(dir) == dir {
		return ""
	}
	return nearest(filepath.Dir(dir), names...)
}

func majorAndMinor(version string) (major, minor int) {
	parts := append(strings.Split(version, "."), "")
	major, _ = strconv.Atoi(parts[0])
	minor, _ = strconv.Atoi(parts[1])
	return major, minor
}
