package node

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

var (
	importClause = regexp.MustCompile(`\b(?:from|import|require)\s*\(?\s*["']([^"'\s]+)["']`)
	quotedText   = regexp.MustCompile(`"([^"\n]*)"`)

	moduleExtensions = []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".json", ".wasm", ".node"}
)

// withImports returns the source and the project's files that it may load. Engines
// resolve names by different rules, so it takes every file that any of them could mean.
func withImports(source string) []string {
	modules, seen := []string{source}, map[string]bool{source: true}
	for i := 0; i < len(modules); i++ {
		for _, name := range importedBy(modules[i]) {
			for _, module := range resolve(name, filepath.Dir(modules[i])) {
				if !seen[module] {
					modules, seen[module] = append(modules, module), true
				}
			}
		}
	}
	return modules
}

func importedBy(module string) (names []string) {
	text, _ := os.ReadFile(module) // The key reports a file that cannot be read.
	for _, match := range importClause.FindAllSubmatch(text, -1) {
		names = append(names, string(match[1]))
	}
	return names
}

func isInstalled(path string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(path), "/"), "node_modules")
}

func resolve(name, dir string) []string {
	switch {
	case strings.HasPrefix(name, "."):
		return modulesAt(filepath.Join(dir, name))
	case filepath.IsAbs(name):
		return modulesAt(name)
	case strings.Contains(name, ":"):
		return nil
	}
	packageDir, inside := findPackage(name, dir)
	switch {
	case packageDir == "":
		return slices.Concat(mappedBy(walk.Nearest(dir, "package.json"), name), mappedBy(walk.Nearest(dir, "deno.json", "deno.jsonc", "tsconfig.json", "jsconfig.json"), name))
	case isInstalled(packageDir):
		return nil // The lock file stands for it.
	}
	return append(modulesAt(filepath.Join(packageDir, inside)), mappedBy(existing(filepath.Join(packageDir, "package.json")), name)...)
}

// findPackage returns where a package really lies, which for a workspace is outside
// node_modules, and the rest of the name.
func findPackage(name, dir string) (packageDir, inside string) {
	parts, length := strings.Split(name, "/"), 1
	if strings.HasPrefix(name, "@") {
		length = min(2, len(parts))
	}
	for ; ; dir = filepath.Dir(dir) {
		if found, err := filepath.EvalSymlinks(filepath.Join(dir, "node_modules", filepath.Join(parts[:length]...))); err == nil {
			return found, filepath.Join(parts[length:]...)
		}
		if filepath.Dir(dir) == dir {
			return "", ""
		}
	}
}

// mappedBy returns the modules that manifests could map a name to, as package.json does
// with "#config". Any text in them is tried as a path, with any end of the name for its *.
func mappedBy(manifests []string, name string) (modules []string) {
	for _, manifest := range manifests {
		text, _ := os.ReadFile(manifest)
		for _, match := range quotedText.FindAllSubmatch(text, -1) {
			target := string(match[1])
			if strings.HasSuffix(target, "/") {
				target += "*"
			}
			path := filepath.Join(filepath.Dir(manifest), target)
			if !strings.Contains(target, "*") {
				if slices.Contains(moduleExtensions, filepath.Ext(path)) {
					modules = append(modules, existing(path)...)
				}
				continue
			}
			for start := range name {
				for _, end := range []string{name[start:], strings.TrimSuffix(name[start:], filepath.Ext(name))} {
					modules = append(modules, modulesAt(filepath.Join(filepath.Dir(manifest), strings.ReplaceAll(target, "*", end)))...)
				}
			}
		}
	}
	return modules
}

// modulesAt completes a path as require does, and as TypeScript does for a name that ends in js.
func modulesAt(path string) []string {
	paths := []string{path}
	if stem, found := strings.CutSuffix(path, "js"); found {
		paths = append(paths, stem+"ts")
	}
	for _, extension := range moduleExtensions {
		paths = append(paths, path+extension, filepath.Join(path, "index"+extension))
	}
	return existing(paths...)
}
