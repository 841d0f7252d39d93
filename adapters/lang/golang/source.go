package golang

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// loneModule is the module that a file outside any module is placed in.
const loneModule = "benchmark"

// sourcePackage is the package that a benchmark's source file belongs to.
type sourcePackage struct {
	source, dir, name, importPath string
	// lone is true outside any module.
	lone bool
	// siblings are the package's other files. strangers share its folder but
	// belong to another package or language, and would stop the build.
	siblings, strangers []string
	functions           map[string]*ast.FuncDecl
}

// readPackage takes the path of the enclosing go.mod, which may be empty.
func readPackage(source, goMod string) (*sourcePackage, error) {
	file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	pkg := &sourcePackage{
		source: source, dir: filepath.Dir(source), name: file.Name.Name,
		importPath: loneModule, lone: goMod == "", functions: map[string]*ast.FuncDecl{},
	}
	switch {
	case strings.HasSuffix(source, "_test.go"):
		return nil, fmt.Errorf("%s is a test file; move the function to another file, or use the gotest adapter", source)
	case !pkg.lone:
		if pkg.importPath, err = importPath(pkg.dir, goMod); err != nil {
			return nil, err
		}
	}
	usesC := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
	if err := pkg.readFolder(usesC); err != nil {
		return nil, err
	}
	pkg.addFunctions(file)
	return pkg, nil
}

func importPath(dir, goMod string) (string, error) {
	content, err := os.ReadFile(goMod)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(filepath.Dir(goMod), dir)
	return path.Join(modfile.ModulePath(content), filepath.ToSlash(relative)), err
}

func (p *sourcePackage) readFolder(usesC bool) error {
	entries, err := os.ReadDir(p.dir)
	for _, entry := range entries {
		name := filepath.Join(p.dir, entry.Name())
		if built, _ := build.Default.MatchFile(p.dir, entry.Name()); !built || name == p.source || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if filepath.Ext(name) != ".go" {
			if p.lone && !usesC && filepath.Ext(name) != ".s" {
				p.strangers = append(p.strangers, name)
			}
			continue
		}
		// The compiler reports a sibling's syntax errors, if they matter.
		file, _ := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if file == nil || file.Name.Name != p.name {
			p.strangers = append(p.strangers, name)
			continue
		}
		p.siblings = append(p.siblings, name)
		p.addFunctions(file)
	}
	return err
}

func (p *sourcePackage) addFunctions(file *ast.File) {
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil {
			p.functions[function.Name.Name] = function
		}
	}
}

// lookup finds a function that a driver can call, by its plain or qualified name.
func (p *sourcePackage) lookup(name string) (*ast.FuncDecl, error) {
	function := p.functions[strings.TrimPrefix(name, p.name+".")]
	if function == nil {
		return nil, fmt.Errorf("%s: package %s has no function %s; %s", p.source, p.name, name, p.exported())
	}
	if err := whyUncallable(function, p.name); err != nil {
		return nil, fmt.Errorf("%s: %w", p.source, err)
	}
	return function, nil
}

func whyUncallable(function *ast.FuncDecl, packageName string) error {
	switch name := function.Name.Name; {
	case name == mainName, name == "init", name == "_":
		return fmt.Errorf("%s cannot be called; move its work into another function, or time the whole program with orchestrate exec", name)
	case !function.Name.IsExported() && packageName != mainName:
		return fmt.Errorf("%s is not exported; start its name with a capital letter", name)
	case function.Type.TypeParams != nil || slices.ContainsFunc(function.Type.Params.List, isVariadic):
		return fmt.Errorf("%s is generic or variadic; call it from a plain function, and name that one", name)
	}
	return nil
}

func (p *sourcePackage) exported() string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(p.functions)), func(name string) bool { return !token.IsExported(name) })
	if len(names) == 0 {
		return "it exports none"
	}
	return "it exports " + strings.Join(names, ", ")
}

func isVariadic(field *ast.Field) bool {
	_, ok := field.Type.(*ast.Ellipsis)
	return ok
}
