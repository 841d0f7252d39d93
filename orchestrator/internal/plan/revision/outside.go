package revision

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

var (
	word     = regexp.MustCompile(`[^\s"';|&<>()=]+`)
	codeFile = regexp.MustCompile(`\.(jar|class|dll|so|dylib|exe|[cm]?js|pyc?|pyd|node|a|rb|sh|wasm)$`)
)

// checkOutside returns the check that follows the builds. A contender must have code of its
// own tree, and no program that it names elsewhere may be written by a build.
func (f fence) checkOutside(c suite.Contender) func() error {
	var paths, words []string
	collect := func(text reflect.Value, isPath bool) {
		if isPath {
			paths = append(paths, text.String())
		} else {
			words = append(words, word.FindAllString(text.String(), -1)...)
			words = append(words, filepath.SplitList(text.String())...)
		}
	}
	eachText(reflect.ValueOf(c.Implementation), collect)
	eachText(reflect.ValueOf(&[]string{c.Runtime.Path, strings.Join(c.Runtime.Args, " ")}), collect)
	names := slices.Concat(paths, words)
	before := f.programsOutside(names)
	return func() error {
		for path, now := range f.programsOutside(names) {
			if then := before[path]; then == nil || !then.ModTime().Equal(now.ModTime()) {
				return fmt.Errorf("every revision's build writes %s, so they would all run the same code; build into the suite's folder and run it from there, as with build: go build -o tool . and run: ./tool", path)
			}
		}
		if len(paths) > 0 && !slices.ContainsFunc(names, func(name string) bool { return f.isOwn(name, c.Dir) }) {
			return fmt.Errorf("%s is outside the repository, so every revision would run the same code; move it into the repository", paths[0])
		}
		return nil
	}
}

// isOwn says whether a name stands for files of the tree.
func (f fence) isOwn(name, dir string) bool {
	if filepath.IsAbs(name) {
		return f.holds(name)
	}
	matches, _ := filepath.Glob(filepath.Join(dir, name))
	return len(matches) > 0 || exists(filepath.Join(dir, name))
}

// programsOutside finds the programs and libraries that names stand for, by their
// absolute path or through PATH, and that are not in the tree.
func (f fence) programsOutside(names []string) map[string]os.FileInfo {
	programs := map[string]os.FileInfo{}
	for _, name := range names {
		path := os.ExpandEnv(strings.Replace(name, "~/", "$HOME/", 1))
		if filepath.Base(path) == path {
			path, _ = exec.LookPath(path)
		}
		if !filepath.IsAbs(path) || f.holds(path) {
			continue
		}
		if info, err := os.Stat(path); err == nil && isProgram(info) {
			programs[walk.Resolved(path)] = info
		}
	}
	return programs
}

func isProgram(info os.FileInfo) bool {
	return info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || codeFile.MatchString(info.Name()))
}
