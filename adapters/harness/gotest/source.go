package gotest

import (
	"bytes"
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/formats/gobench"
)

// sourcePackage is what can be told of a package without building it.
type sourcePackage struct {
	folder string
	// relative is its folder from where the search began, with slashes.
	relative string
	// functions is nil for a package that was named, not found. It may hold
	// benchmarks that build constraints leave out.
	functions []sourceFunction
}

type sourceFunction struct {
	name string
	// open is false if it cannot have sub-benchmarks.
	open bool
}

// findPackages lists the packages with benchmarks in and below root. It leaves out
// the folders that go's ./... does, but enters nested modules.
func findPackages(ctx context.Context, root string) ([]*sourcePackage, error) {
	var packages []*sourcePackage
	err := fs.WalkDir(os.DirFS(root), ".", func(relative string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return ctx.Err()
		}
		if relative != "." && (isHidden(entry.Name()) || slices.Contains([]string{"testdata", "vendor", "node_modules"}, entry.Name())) {
			return fs.SkipDir
		}
		folder := filepath.Join(root, relative)
		functions, err := benchmarksIn(folder)
		if len(functions) > 0 && inModule(folder) {
			packages = append(packages, &sourcePackage{folder: folder, relative: relative, functions: functions})
		}
		return errors.Join(err, ctx.Err())
	})
	return packages, err
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func inModule(folder string) bool {
	if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
		return true
	}
	parent := filepath.Dir(folder)
	return parent != folder && inModule(parent)
}

func benchmarksIn(folder string) ([]sourceFunction, error) {
	entries, _ := os.ReadDir(folder) // go passes over a folder that it may not read
	var functions []sourceFunction
	for _, entry := range entries {
		if entry.IsDir() || isHidden(entry.Name()) || !strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		source, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		if !bytes.Contains(source, []byte("Benchmark")) {
			continue
		}
		// A file with errors is parsed as far as it goes. The compiler will report them.
		file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv == nil && f.Body != nil && f.Type.Params.NumFields() == 1 && gobench.IsBenchmarkName(f.Name.Name) {
				functions = append(functions, sourceFunction{name: f.Name.Name, open: mayRun(f)})
			}
		}
	}
	return functions, nil
}

// mayRun is true if a benchmark calls b.Run, or hands b to something that could.
func mayRun(function *ast.FuncDecl) (may bool) {
	names := function.Type.Params.List[0].Names
	isB := func(node ast.Node) bool {
		name, ok := node.(*ast.Ident)
		return ok && len(names) == 1 && name.Name == names[0].Name
	}
	ast.Inspect(function.Body, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok && isB(selector.X) && selector.Sel.Name != "Run" {
			return false
		}
		may = may || isB(node)
		return !may
	})
	return may
}
