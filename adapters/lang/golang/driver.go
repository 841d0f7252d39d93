package golang

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"
	"strings"
	"text/template"

	"github.com/orchestrate/orchestrate/adapters"
)

//go:embed driver.go.tmpl
var driverText string

var driverTemplate = template.Must(template.New("driver").Funcs(template.FuncMap{"join": join}).Parse(driverText))

// driver describes the generated main package, which calls one function. Its names
// are long because it may share a package with the user's.
type driver struct {
	// Package and Harness are import paths. Package is empty if the driver lies in it.
	Package, Harness       string
	Function, Setup, Reset string
	// Args and Results name variables. Fallible means that an error follows the results.
	Args, Results []string
	Fallible      bool
}

// Returned names the variables that a call assigns.
func (d driver) Returned() []string {
	if d.Fallible {
		return append(slices.Clone(d.Results), "orchestrateErr")
	}
	return d.Results
}

// Variables names all that the driver declares.
func (d driver) Variables() []string { return slices.Concat(d.Args, d.Returned()) }

func generateDriver(pkg *sourcePackage, function *adapters.Function) (string, error) {
	d := driver{Package: pkg.importPath, Harness: pkg.importPath + "/" + driverFolder + "/harness"}
	timed, err := pkg.lookup(function.Function)
	if err != nil {
		return "", err
	}
	if d.Function = pkg.reference(timed); pkg.name == mainName {
		d.Package = ""
	}
	if d.Setup, err = optionalName(pkg, function.Setup); err != nil {
		return "", err
	}
	if d.Reset, err = optionalName(pkg, function.Reset); err != nil {
		return "", err
	}
	d.Args = numbered("orchestrateArg", timed.Type.Params.NumFields())
	d.Results = numbered("orchestrateResult", timed.Type.Results.NumFields())
	if d.Fallible = endsWithError(timed.Type.Results); d.Fallible {
		d.Results = d.Results[:len(d.Results)-1]
	}
	var source strings.Builder
	err = driverTemplate.Execute(&source, d)
	return source.String(), err
}

func optionalName(pkg *sourcePackage, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	function, err := pkg.lookup(name)
	if err != nil {
		return "", err
	}
	return pkg.reference(function), nil
}

// reference is how the driver names a function.
func (p *sourcePackage) reference(function *ast.FuncDecl) string {
	if p.name == mainName {
		return function.Name.Name
	}
	return "user." + function.Name.Name
}

func endsWithError(results *ast.FieldList) bool {
	if results.NumFields() == 0 {
		return false
	}
	name, ok := results.List[len(results.List)-1].Type.(*ast.Ident)
	return ok && name.Name == "error"
}

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i)
	}
	return names
}

func join(names []string, prefix, suffix string) string {
	if len(names) == 0 {
		return ""
	}
	return prefix + strings.Join(names, suffix+", "+prefix) + suffix
}
