package gotest

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

// Go compiles a package's tests and benchmarks together, and one revision's tests mostly use
// what another lacks. So only the benchmarks go over, with what they need.
var benchmarkFiles = &adapters.BenchmarkFiles{In: withoutTests, Displace: "*_test.go"}

func withoutTests(dir string, names []string) map[string][]byte {
	if len(adapters.FilesLike(`_test\.go$`, `(?m)^func Benchmark`).In(dir, names)) == 0 {
		return nil
	}
	texts := adapters.FilesLike(`_test\.go$`, "").In(dir, names)
	names = slices.Sorted(maps.Keys(texts))
	files := make([]goFile, len(names))
	for i, name := range names {
		syntax, err := parser.ParseFile(token.NewFileSet(), name, texts[name], parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return texts // The compiler will say what is wrong.
		}
		files[i] = goFile{texts[name], syntax}
	}
	needed := neededByBenchmarks(files)
	for i, file := range files {
		if texts[names[i]] = file.keeping(needed); !slices.ContainsFunc(file.syntax.Decls, func(d ast.Decl) bool { return needed[d] }) &&
			!slices.ContainsFunc(file.syntax.Imports, func(spec *ast.ImportSpec) bool { return importName(spec) == "_" }) {
			delete(texts, names[i])
		}
	}
	return texts
}

// paredOverlay shows a package as it would be lent.
func paredOverlay(folder string) map[string][]byte {
	names, _ := fs.Glob(os.DirFS(folder), benchmarkFiles.Displace)
	kept, overlay := withoutTests(folder, names), map[string][]byte{}
	if kept == nil {
		return nil
	}
	for _, name := range names {
		overlay[filepath.Join(folder, name)] = kept[name]
	}
	return overlay
}

type goFile struct {
	text   []byte
	syntax *ast.File
}

// neededByBenchmarks follows names alone, and so may keep more than it must.
func neededByBenchmarks(files []goFile) map[ast.Decl]bool {
	declared := map[string][]ast.Decl{}
	pending := []string{"init", "TestMain"}
	for _, file := range files {
		for _, declaration := range file.syntax.Decls {
			for _, name := range namesOf(declaration) {
				if declared[name] = append(declared[name], declaration); strings.HasPrefix(name, "Benchmark") {
					pending = append(pending, name)
				}
			}
		}
	}
	needed := map[ast.Decl]bool{}
	for i := 0; i < len(pending); i++ {
		for _, declaration := range declared[pending[i]] {
			if !needed[declaration] {
				needed[declaration], pending = true, append(pending, identifiersIn(declaration)...)
			}
		}
		delete(declared, pending[i])
	}
	return needed
}

// namesOf gives a method the name of its type too, for whose interfaces it may be needed.
func namesOf(declaration ast.Decl) (names []string) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		if d.Recv != nil && len(d.Recv.List) > 0 {
			names = identifiersIn(d.Recv.List[0].Type)
		}
		return append(names, d.Name.Name)
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, s.Name.Name)
			case *ast.ValueSpec:
				for _, name := range s.Names {
					names = append(names, name.Name)
				}
				// var _ = register() is there for its effect, and var _ I = T{} for the compiler.
				if len(s.Values) == 1 && s.Names[0].Name == "_" && s.Type == nil {
					if _, calls := s.Values[0].(*ast.CallExpr); calls {
						names = append(names, "init")
					}
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}

func identifiersIn(node ast.Node) (names []string) {
	for inner := range ast.Preorder(node) {
		if identifier, ok := inner.(*ast.Ident); ok {
			names = append(names, identifier.Name)
		}
	}
	return names
}

// keeping blanks out the other declarations and their imports, and keeps every line's number.
func (f goFile) keeping(needed map[ast.Decl]bool) []byte {
	text := bytes.Clone(f.text)
	blank := func(from, to token.Pos) {
		for i := from - f.syntax.FileStart; i < to-f.syntax.FileStart; i++ {
			if text[i] != '\n' {
				text[i] = ' '
			}
		}
	}
	used, inFile := map[string]bool{}, map[string]bool{}
	for _, declaration := range f.syntax.Decls {
		general, isGeneral := declaration.(*ast.GenDecl)
		if isGeneral && general.Tok == token.IMPORT {
			continue
		}
		for inner := range ast.Preorder(declaration) {
			if selector, ok := inner.(*ast.SelectorExpr); ok {
				if name, ok := selector.X.(*ast.Ident); ok {
					inFile[name.Name], used[name.Name] = true, used[name.Name] || needed[declaration]
				}
			}
		}
		switch function, isFunction := declaration.(*ast.FuncDecl); {
		case needed[declaration]:
		case isGeneral && general.Doc != nil: // go:embed cannot stand alone
			blank(general.Doc.Pos(), general.End())
		case isFunction && function.Doc != nil:
			blank(function.Doc.Pos(), function.End())
		default:
			blank(declaration.Pos(), declaration.End())
		}
	}
	for _, spec := range f.syntax.Imports {
		// An import whose name was guessed wrong stays as long as anything could use it.
		name := importName(spec)
		if name == "_" || used[name] || !inFile[name] && slices.ContainsFunc(f.syntax.Decls, func(d ast.Decl) bool { return needed[d] }) {
			continue
		}
		from := spec.Pos()
		if before, alone := bytes.CutSuffix(bytes.TrimRight(text[:from-f.syntax.FileStart], " \t"), []byte("import")); alone {
			from = f.syntax.FileStart + token.Pos(len(before))
		}
		blank(from, spec.End())
	}
	return text
}

var versionSuffix = regexp.MustCompile(`[/.]v\d+$`)

// importName is the name that a package has by convention.
func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	path, _ := strconv.Unquote(spec.Path.Value)
	return strings.TrimPrefix(filepath.Base(versionSuffix.ReplaceAllString(path, "")), "go-")
}
