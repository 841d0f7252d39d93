package node

import (
	"encoding/json"
	"path/filepath"
)

const overlayFile = "overlay.json"

// overlay is what harness/overlay.mjs loads in the place of files, by their real paths.
type overlay map[string]*prepared

type prepared struct {
	// Code replaces the file's text if there is a Format.
	Code   string `json:"code,omitempty"`
	Format string `json:"format,omitempty"`
	// Imports holds the file that each imported name means.
	Imports map[string]string `json:"imports,omitempty"`
}

// The formats, as Node.js calls them.
const (
	esModule = "module"
	commonJS = "commonjs"
)

// overlayOf is empty for a source that the engine can load as it is.
func (e engine) overlayOf(source, version string, functions []string) (overlay, error) {
	modules := overlay{}
	if e.needsCompiling && isTypeScript(source) {
		var err error
		if modules, err = compileProject(source, version); err != nil {
			return nil, err
		}
	}
	return modules, e.exportFromScript(modules, source, functions)
}

// encode gives paths from the source's folder, so that a moved checkout keeps its digest.
func (o overlay) encode(dir string) ([]byte, error) {
	relative := func(path string) string {
		if from, err := filepath.Rel(dir, path); err == nil {
			return from
		}
		return path
	}
	moved := overlay{}
	for path, module := range o {
		imports := map[string]string{}
		for name, target := range module.Imports {
			imports[name] = relative(target)
		}
		moved[relative(path)] = &prepared{module.Code, module.Format, imports}
	}
	return json.Marshal(moved)
}
