package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

// The origins that are not an environment variable's name.
const (
	originConfigured = "configured path"
	originSystem     = "system folder"
	originCache      = "cache"
)

// binFolders are where an installation or a conda environment keeps executables.
var binFolders = []string{"lib/dotnet", "lib/jvm/bin", "bin", ".", "dotnet", "Library/lib/jvm/bin", "Library/bin", "Scripts"}

// place is a group of executables that rank alike in the search.
type place struct {
	origin      string
	executables []string
}

// Find returns the toolchain for a runtime: its configured path, or else the
// first match in JAVA_HOME or DOTNET_ROOT, on PATH, in the usual system folders
// (only when a version is asked for) and in the cache. Within one of these
// places the newest version wins.
func (k *Kind) Find(ctx context.Context, runtime adapters.Runtime) (adapters.Toolchain, error) {
	if runtime.Version != "" && compareVersions(runtime.Version, k.oldest) < 0 {
		return adapters.Toolchain{}, k.tooOld(runtime.Version)
	}
	if runtime.Path != "" {
		return findConfigured(ctx, k, runtime)
	}
	var passedOver []string
	for _, place := range k.places() {
		if place.origin == originSystem && runtime.Version == "" {
			continue
		}
		found, problems := k.probePlace(ctx, place)
		passedOver = append(passedOver, problems...)
		if i := indexOfVersion(found, runtime.Version); i >= 0 {
			return found[i], nil
		}
	}
	if err := ctx.Err(); err != nil {
		return adapters.Toolchain{}, err
	}
	wanted := Request{k, runtime.Version}
	remedy := wanted.remedy()
	if len(passedOver) > 0 {
		remedy += " (" + passedOver[0] + ")"
	}
	return adapters.Toolchain{}, &adapters.MissingError{What: wanted.Title(), Remedy: remedy}
}

// All lists every usable installation of a kind, in the order of the search.
func All(ctx context.Context, kind *Kind) []adapters.Toolchain {
	var all []adapters.Toolchain
	seen := map[[2]string]bool{}
	for _, place := range kind.places() {
		found, _ := kind.probePlace(ctx, place)
		for _, toolchain := range found {
			target, _ := filepath.EvalSymlinks(toolchain.Path)
			if id := [2]string{target, toolchain.Version}; !seen[id] {
				seen[id] = true
				all = append(all, toolchain)
			}
		}
	}
	return all
}

// findConfigured never falls back on a search: another toolchain than the one
// asked for would give a wrong number.
func findConfigured(ctx context.Context, kind *Kind, runtime adapters.Runtime) (adapters.Toolchain, error) {
	executables := kind.executablesIn(runtime.Path)
	if executable, err := exec.LookPath(runtime.Path); err == nil {
		executables = []string{executable}
	}
	found, problems := kind.probePlace(ctx, place{originConfigured, executables})
	if i := indexOfVersion(found, runtime.Version); i >= 0 {
		return found[i], nil
	}
	remedy := "correct the runtime's path, or remove it to search the usual places"
	if len(found) > 0 {
		problems = []string{"that is version " + found[0].Version}
	}
	if len(problems) > 0 {
		remedy += " (" + problems[0] + ")"
	}
	what := Request{kind, runtime.Version}.Title() + " at " + runtime.Path
	return adapters.Toolchain{}, &adapters.MissingError{What: what, Remedy: remedy}
}

func (k *Kind) tooOld(version string) error {
	return fmt.Errorf("%s %s is not supported; ask for version %s or later", k.Title, version, k.oldest)
}

func (k *Kind) places() []place {
	var places []place
	if home := os.Getenv(k.homeVariable); home != "" {
		places = append(places, place{k.homeVariable, k.executablesIn(home)})
	}
	if executable, err := exec.LookPath(k.executable); err == nil {
		places = append(places, place{"PATH", []string{executable}})
	}
	return append(places,
		place{originSystem, k.executablesIn(k.systemFolders()...)},
		place{originCache, k.executablesIn(k.cachedFolders()...)})
}

func (k *Kind) systemFolders() []string {
	home, _ := os.UserHomeDir()
	var folders []string
	for _, pattern := range k.folders {
		if pattern = filepath.FromSlash(strings.Replace(pattern, "~", home, 1)); filepath.IsAbs(pattern) {
			matches, _ := filepath.Glob(pattern)
			folders = append(folders, matches...)
		}
	}
	return folders
}

// executablesIn returns the executable of each installation that has one.
func (k *Kind) executablesIn(installations ...string) []string {
	var executables []string
	for _, installation := range installations {
		for _, folder := range binFolders {
			candidate, _ := filepath.Abs(filepath.Join(installation, folder, k.executable))
			if executable, err := exec.LookPath(candidate); err == nil {
				executables = append(executables, executable)
				break
			}
		}
	}
	return executables
}

// probePlace returns what a place offers, newest first, and why the rest is unusable.
func (k *Kind) probePlace(ctx context.Context, place place) (found []adapters.Toolchain, problems []string) {
	for _, executable := range place.executables {
		executable, _ = filepath.Abs(executable)
		offered, err := k.probe(ctx, executable)
		if err != nil {
			problems = append(problems, fmt.Sprintf("%s is unusable: %v", executable, err))
		}
		for _, toolchain := range offered {
			if compareVersions(toolchain.Version, k.oldest) < 0 {
				problems = append(problems, fmt.Sprintf("%s is version %s, and %s or later is needed", executable, toolchain.Version, k.oldest))
				continue
			}
			toolchain.Origin = place.origin
			found = append(found, toolchain)
		}
	}
	slices.SortStableFunc(found, func(a, b adapters.Toolchain) int { return compareVersions(b.Version, a.Version) })
	return found, problems
}

func indexOfVersion(toolchains []adapters.Toolchain, wanted string) int {
	return slices.IndexFunc(toolchains, func(t adapters.Toolchain) bool { return versionMatches(t.Version, wanted) })
}
