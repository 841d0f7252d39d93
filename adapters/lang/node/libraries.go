package node

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// Libraries are the installed packages that a source and the project's modules behind it import.
func Libraries(source string) []schema.Library {
	var libraries []schema.Library
	for _, module := range withImports(source) {
		for _, name := range importedBy(module) {
			if strings.HasPrefix(name, ".") || filepath.IsAbs(name) || strings.Contains(name, ":") {
				continue
			}
			dir, _ := findPackage(name, filepath.Dir(module))
			if !isInstalled(dir) {
				continue
			}
			var library schema.Library
			manifest, _ := os.ReadFile(filepath.Join(dir, "package.json"))
			_ = json.Unmarshal(bytes.TrimPrefix(manifest, []byte("\ufeff")), &library) // Without it, the version is unknown.
			if library.Name = cmp.Or(library.Name, filepath.Base(dir)); !slices.Contains(libraries, library) {
				libraries = append(libraries, library)
			}
		}
	}
	return libraries
}
