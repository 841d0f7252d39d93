package gotest

import (
	"bytes"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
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
	names, err := walk.Files(ctx, root, "_*")
	var packages []*sourcePackage
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") {
			continue
		}
		functions, err := benchmarksIn(filepath.Join(root, name))
		if err != nil {
			return nil, err
		}
		folder := filepath.Dir(filepath.Join(root, name))
		if last := len(packages) - 1; last >= 0 && packages[last].folder == folder {
			packages[last].functions = append(packages[last].functions, functions...)
		} else if len(functions) > 0 && walk.Nearest(folder, "go.mod") != nil {
			packages = append(packages, &sourcePackage{folder: folder, relative: path.Dir(name), functions: functions})
		}
	}
	return packages, err
}

func benchmarksIn(file string) (functions []sourceFunction, err error) {
	source, err := os.ReadFile(file)
	if !bytes.Contains(source, []byte("Benchmark")) {
		return nil, err
	}
	// A file with errors is parsed as far as it goes. The compiler will report them.
	parsed, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	for _, declaration := range parsed.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv == nil && f.Body != nil && f.Type.Params.NumFields() == 1 && gobench.IsBenchmarkName(f.Name.Name) {
			functions = append(functions, sourceFunction{name: f.Name.Name, open: mayRun(f)})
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
