package jvm

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

const modulesFile = "modules.json"

// fill builds in a copy below dir, and keeps of it only what is on a class path.
func (p assembly) fill(ctx context.Context, job adapters.Job, request Request, files []string, dir string) error {
	// The tools print real paths. Gradle names a project after its folder, unless told otherwise.
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	scratch := filepath.Join(dir, "scratch")
	top := filepath.Join(scratch, filepath.Base(p.top))
	tree := top + strings.TrimPrefix(p.Root, p.top)
	if err := copyFiles(p.top, top, files); err != nil {
		return err
	}
	run := p.runMaven
	if p.gradle {
		run = p.runGradle
	}
	modules, err := run(ctx, job, request, tree)
	if err != nil {
		return err
	}
	if err := p.keepOutputs(modules, top, dir); err != nil {
		return err
	}
	text, err := json.Marshal(modules)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, modulesFile), text, 0o600), os.RemoveAll(scratch))
}

// keepOutputs moves what was built from tree to dir, and names it relative to dir.
func (p assembly) keepOutputs(modules []Module, tree, dir string) error {
	moved := map[string]string{}
	for i, module := range modules {
		var kept []string
		for _, path := range module.Classpath {
			if isWithin(tree, path) && has(path, ".") {
				// A jar keeps its name, which may tell its version.
				folder := strconv.Itoa(len(moved))
				keep := os.Rename
				if moved[path] = filepath.Join(folder, filepath.Base(path)); p.multiRelease && has(path, "META-INF/versions") {
					keep, moved[path] = packMultiRelease, moved[path]+".jar"
				}
				if err := errors.Join(os.Mkdir(filepath.Join(dir, folder), 0o750), keep(path, filepath.Join(dir, moved[path]))); err != nil {
					return err
				}
			}
			if name := moved[path]; name != "" {
				kept = append(kept, name)
			} else if has(path, ".") {
				kept = append(kept, path)
			}
		}
		modules[i].Classpath = kept
	}
	return nil
}

// packMultiRelease makes a jar of classes, since only in one does a JVM look for those of its release.
func packMultiRelease(classes, jar string) error {
	if err := os.WriteFile(filepath.Join(classes, "META-INF", "MANIFEST.MF"), []byte("Manifest-Version: 1.0\nMulti-Release: true\n"), 0o600); err != nil {
		return err
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	// The times of the files would make every build differ.
	err := fs.WalkDir(os.DirFS(classes), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write(textOf(classes, name))
		}
		return err
	})
	return errors.Join(err, archive.Close(), os.WriteFile(jar, content.Bytes(), 0o600), os.RemoveAll(classes))
}

func readModules(dir string, files []string) (modules []Module, err error) {
	text, err := os.ReadFile(filepath.Join(dir, modulesFile))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &modules); err != nil {
		return nil, err
	}
	for m, module := range modules {
		for i, path := range module.Classpath {
			if filepath.IsAbs(path) {
				continue
			}
			module.Classpath[i] = filepath.Join(dir, path)
			// A jar that lies among the project's files was not built, and is a library.
			if !slices.ContainsFunc(files, func(file string) bool { return filepath.Base(file) == filepath.Base(path) }) {
				modules[m].Own = append(modules[m].Own, module.Classpath[i])
			}
		}
		if at := slices.IndexFunc(module.Classpath, func(path string) bool { return !has(path, ".") }); at >= 0 {
			return nil, fmt.Errorf("%s is on the class path, but is gone", module.Classpath[at])
		}
	}
	return modules, nil
}
