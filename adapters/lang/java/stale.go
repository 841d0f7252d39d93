package java

import (
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// buildOutput matches where Maven and Gradle put a module's own code, and captures the module.
var buildOutput = regexp.MustCompile(`^(.*)/(?:target/(?:classes|[^/]+\.jar)|build/(?:classes/[^/]+/main|libs/[^/]+\.jar))$`)

// staleNotes tells of modules on the class path whose source was edited after they were built.
func staleNotes(libraries []string) (notes []schema.Warning) {
	outputs := map[string][]string{}
	for _, library := range libraries {
		if match := buildOutput.FindStringSubmatch(filepath.ToSlash(library)); match != nil {
			outputs[match[1]] = append(outputs[match[1]], library)
		}
	}
	for _, module := range slices.Sorted(maps.Keys(outputs)) {
		_, built := newest(outputs[module], ".class", ".jar")
		if source, edited := newest([]string{filepath.Join(module, "src", "main")}, ".java", ".kt", ".scala", ".groovy"); edited.After(built) {
			notes = append(notes, schema.Warning{
				Code:    "stale-build",
				Message: filepath.Base(source) + " is newer than the classes on the class path, so older code was measured",
				Advice:  "do not use this time. Name the folder of the build with project, in place of classpath, or build it first",
			})
		}
	}
	return notes
}

// newest passes over what cannot be read.
func newest(roots []string, extensions ...string) (path string, changed time.Time) {
	for _, root := range roots {
		_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
				if info, err := entry.Info(); err == nil && info.ModTime().After(changed) {
					path, changed = name, info.ModTime()
				}
			}
			return nil
		})
	}
	return path, changed
}
