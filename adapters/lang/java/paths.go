package java

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// expandClasspath refuses an entry that matches nothing, which Java would pass
// over in silence.
func expandClasspath(dir string, entries []string) ([]string, error) {
	var paths []string
	for _, entry := range entries {
		for _, pattern := range filepath.SplitList(entry) {
			matches := matchEntry(dir, pattern)
			if len(matches) == 0 {
				return nil, fmt.Errorf("nothing matches the classpath entry %q, counted from %s; correct it, or build the project first", pattern, dir)
			}
			paths = append(paths, matches...)
		}
	}
	return paths, nil
}

func matchEntry(dir, entry string) []string {
	// As for java -cp, a lone * stands for the jars of a folder.
	if filepath.Base(entry) == "*" {
		entry += ".[jJ][aA][rR]"
	}
	path, pattern := entry, entry
	if !filepath.IsAbs(entry) {
		path, pattern = filepath.Join(dir, entry), filepath.Join(strings.ReplaceAll(dir, "[", "[[]"), entry)
	}
	if _, err := os.Stat(path); err == nil {
		return []string{path}
	}
	matches, _ := filepath.Glob(pattern)
	return matches
}

func joinPaths(paths []string) string {
	return strings.Join(paths, string(filepath.ListSeparator))
}
