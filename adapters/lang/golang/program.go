package golang

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/adapters/build/cache"
)

// mainName is that of a program's package, and of the function at which it starts.
const mainName = "main"

// joinProgram adds the driver to a package main, which cannot be imported. The
// program's own main gives way to the driver's.
func joinProgram(added cache.Files, pkg *sourcePackage, driver string) error {
	added[driverFolder+".go"] = []byte(driver)
	for _, path := range append([]string{pkg.source}, pkg.siblings...) {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if renamed := withoutMain(content); renamed != nil {
			// With this, the compiler's errors name the user's file and not the copy.
			origin := []byte("//line " + filepath.Base(path) + ":1:1\n")
			added[filepath.Base(path)] = append(origin, bytes.TrimPrefix(renamed, []byte("\ufeff"))...)
		}
	}
	return nil
}

// withoutMain returns nil if there is no main. The function stays, nameless, so that
// its imports are still used.
func withoutMain(content []byte) []byte {
	file, err := parser.ParseFile(token.NewFileSet(), "", content, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name == mainName {
			start := int(function.Name.Pos() - file.FileStart)
			return slices.Concat(content[:start], []byte("_   "), content[start+len(mainName):])
		}
	}
	return nil
}
