package node

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// relinkLocalPackages mends the file: packages beside one node_modules. npm, yarn and
// pnpm may install those as copies, which hold the code of the day of installing.
func relinkLocalPackages(top, tree, folder string) error {
	manifest := readManifest(filepath.Join(top, folder))
	for _, dependencies := range []map[string]string{manifest.Dependencies, manifest.DevDependencies, manifest.OptionalDependencies} {
		for name, spec := range dependencies {
			source := strings.TrimPrefix(spec, "file:")
			if source == spec && !strings.HasPrefix(spec, "./") && !strings.HasPrefix(spec, "../") || !filepath.IsLocal(name) {
				continue
			}
			if !filepath.IsAbs(source) {
				source = filepath.Join(top, folder, source)
			}
			inner, ours := adapters.Tree{Root: top}.Inner(walk.Resolved(source))
			if installed := filepath.Join(folder, nodeModules, name); ours && walk.Exists(filepath.Join(top, installed)) {
				if err := relinkPackage(top, tree, installed, inner); err != nil {
					return fmt.Errorf("the package %s: %w", name, err)
				}
			}
		}
	}
	return nil
}

func relinkPackage(top, tree, installed, source string) error {
	today, old := filepath.Join(top, source), filepath.Join(tree, source)
	if info, err := os.Stat(today); err == nil && !info.IsDir() {
		if walk.Exists(old) && walk.SameContent(today, old) {
			return nil
		}
		return fmt.Errorf("that revision lacks today's %s, which is what is installed; depend on the package's folder instead", source)
	}
	if copied := walk.Resolved(filepath.Join(top, installed)); copied != today && top != tree {
		err := fs.WalkDir(os.DirFS(copied), ".", func(name string, entry fs.DirEntry, err error) error {
			switch original := filepath.Join(today, name); {
			case err != nil:
				return err
			case entry.IsDir() && entry.Name() == nodeModules:
				return fs.SkipDir
			case entry.Type().IsRegular() && name != "package.json" && walk.Exists(original) && !walk.SameContent(original, filepath.Join(copied, name)):
				return fmt.Errorf("%s is a copy from before %s changed, so today's code would not be measured; install it again", installed, filepath.Join(source, name))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(filepath.Join(tree, installed)), os.Symlink(old, filepath.Join(tree, installed)))
}
