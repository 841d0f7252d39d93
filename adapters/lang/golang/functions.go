package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
)

var sourceFiles = &adapters.Files{Extensions: []string{".go"}, Functions: declaredFunctions}

// declaredFunctions lists the exported functions. A program has no reason to export
// any, so in one that does not, it goes by which are not used by another.
func declaredFunctions(path, text string) ([]adapters.Declared, error) {
	file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var callable []*ast.FuncDecl
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil && whyUncallable(function, file.Name.Name) == nil {
			callable = append(callable, function)
		}
	}
	if len(callable) == 0 {
		return nil, errors.New("there is no function to measure; write one as in func Run(n int) int, with a capital letter outside package main")
	}
	exports := slices.ContainsFunc(callable, func(function *ast.FuncDecl) bool { return function.Name.IsExported() })
	used := usedByFunctions(file)
	declared := make([]adapters.Declared, len(callable))
	for i, function := range callable {
		declared[i] = adapters.Declared{
			Name: function.Name.Name, Params: paramNames(function),
			Helper: !function.Name.IsExported() && (exports || used[function.Name.Name]),
		}
	}
	return declared, nil
}

// usedByFunctions holds the names that appear in a function other than main and their own.
func usedByFunctions(file *ast.File) map[string]bool {
	used := map[string]bool{}
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Name.Name == mainName {
			continue
		}
		ast.Inspect(function, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				for _, part := range append([]ast.Expr{call.Fun}, call.Args...) {
					if name, ok := part.(*ast.Ident); ok && name.Name != function.Name.Name {
						used[name.Name] = true
					}
				}
			}
			return true
		})
	}
	return used
}

func paramNames(function *ast.FuncDecl) []string {
	var names []string
	for _, field := range function.Type.Params.List {
		if len(field.Names) == 0 {
			names = append(names, "")
		}
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}
