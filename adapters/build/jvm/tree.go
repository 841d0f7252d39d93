package jvm

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

var (
	toolFolders = []string{".git", ".hg", ".svn", ".gradle", ".kotlin", ".idea", "node_modules"}
	reportTypes = []string{".json", ".journal", ".lock", ".csv", ".html", ".md", ".xlsx"}
	ownFile     = regexp.MustCompile(`^orchestrate(\.ya?ml$|-report)|\.journal$`)
)

// Files lists what lies below dir, without version control and earlier builds.
// The names are relative to dir.
func Files(dir string) (names []string, err error) {
	cache, _ := toolchain.CacheDir()
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		path := filepath.Join(dir, name)
		switch leftOut := path == cache || isOutput(path) || slices.Contains(toolFolders, entry.Name()); {
		case leftOut && entry.IsDir():
			return fs.SkipDir
		case !leftOut && (entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink && has(path, ".")):
			names = append(names, filepath.FromSlash(name))
		}
		return nil
	})
	return names, err
}

func isOutput(path string) bool {
	switch filepath.Base(path) {
	case "target":
		return has(filepath.Dir(path), pomName)
	case "build":
		// Projects also keep scripts in a folder of this name.
		return has(path, "classes", "tmp", "reports") && has(filepath.Dir(path), slices.Concat(gradleFiles, []string{"src"})...)
	}
	return false
}

// isSuiteOrReport is true of our own files, and of what a run may have written into a
// module's top folder. They must not make the next run build again.
func isSuiteOrReport(root, name string) bool {
	if ownFile.MatchString(filepath.Base(name)) && !strings.Contains("/"+filepath.ToSlash(name), "/src/") {
		return true
	}
	return slices.Contains(reportTypes, filepath.Ext(name)) && has(filepath.Join(root, filepath.Dir(name)), slices.Concat(gradleFiles, []string{pomName})...)
}

// copyFiles links to what a link to a folder leads to.
func copyFiles(from, to string, names []string) error {
	for _, name := range names {
		source, target, place := filepath.Join(from, name), filepath.Join(to, name), walk.CopyFile
		if walk.IsDir(source) {
			place = os.Symlink
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(target), 0o750), place(source, target)); err != nil {
			return err
		}
	}
	return nil
}

// upwards lists path and the folders above it, as far as the top of its repository.
func upwards(path string) []string {
	dirs := []string{path}
	for !isTop(path) && filepath.Dir(path) != path {
		path = filepath.Dir(path)
		dirs = append(dirs, path)
	}
	return dirs
}

func isTop(dir string) bool { return has(dir, ".git") || has(dir+adapters.TreeMark, ".") }

func topOf(path string) string {
	dirs := upwards(path)
	return dirs[len(dirs)-1]
}

// has is true if dir holds any of the names. The name "." asks for dir itself.
func has(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return walk.Exists(filepath.Join(dir, name)) })
}

func isWithin(dir, path string) bool {
	return strings.HasPrefix(path, dir+string(filepath.Separator))
}

// relative gives paths from the project's root, with slashes.
func (p Project) relative(paths []string) []string {
	names := make([]string, len(paths))
	for i, path := range paths {
		name, _ := filepath.Rel(p.Root, path) // Both are absolute.
		names[i] = filepath.ToSlash(name)
	}
	return names
}
