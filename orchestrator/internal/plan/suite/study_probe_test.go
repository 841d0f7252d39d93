package suite_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet"
	"github.com/orchestrate/orchestrate/adapters/lang/golang"
	"github.com/orchestrate/orchestrate/adapters/lang/java"
	"github.com/orchestrate/orchestrate/adapters/lang/node"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// A probe calls every function of the study in one language, and returns the
// first and last result of each as a list of words. It costs one build and one
// process, where the suite has one for each benchmark.
var probes = template.Must(template.New("").Funcs(template.FuncMap{
	"calls": func() int { return probeCalls },
	"base":  func(path adapters.Path) string { return filepath.Base(string(path)) },
}).Parse(`
{{define "call"}}{{.Function}}({{if .Setup}}state{{end}}){{end}}

{{define "block"}}{
	{{if .Setup}}var state = {{.Setup}}();{{end}}
	results += {{template "call" .}} + " ";
	for (int i = 2; i < {{calls}}; i++) {{template "call" .}};
	results += {{template "call" .}} + " ";
}{{end}}

{{define "Probe.cs"}}public static class Probe { public static string Run() {
	System.Globalization.CultureInfo.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
	string results = "";
	{{range .}}{{template "block" .}}{{end}}
	return results;
} }{{end}}

{{define "Probe.java"}}public final class Probe { public static String run() {
	String results = "";
	{{range .}}{{template "block" .}}{{end}}
	return results;
} }{{end}}

{{define "probe.mjs"}}export async function run() {
	let results = "";
	{{range .}}{
		const module = await import("./{{base .Source}}");
		{{if .Setup}}const state = module.{{.Setup}}();{{end}}
		results += module.{{template "call" .}} + " ";
		for (let i = 2; i < {{calls}}; i++) module.{{template "call" .}};
		results += module.{{template "call" .}} + " ";
	}{{end}}
	return results;
}{{end}}

{{define "probe.go"}}package study
import "fmt"
func Run() (results string) {
	{{range .}}{
		{{if .Setup}}state := {{.Setup}}(){{end}}
		results += fmt.Sprint({{template "call" .}}, " ")
		for i := 2; i < {{calls}}; i++ { {{template "call" .}} }
		results += fmt.Sprint({{template "call" .}}, " ")
	}
	{{end}}
	return results
}{{end}}`))

// newProbe returns an implementation that runs the probe for a plan of one runtime.
func newProbe(t *testing.T, plan *suite.Plan) any {
	t.Helper()
	var functions []adapters.Function
	for _, c := range plan.Cases {
		switch implementation := c.Contenders[0].Implementation.(type) {
		case *dotnet.Implementation:
			functions = append(functions, implementation.Function)
		case *java.Implementation:
			functions = append(functions, implementation.Function)
		case *node.Implementation:
			functions = append(functions, implementation.Function)
		case *golang.Implementation:
			functions = append(functions, implementation.Function)
		}
	}
	language := plan.Runtimes[0].Via.Key
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(plan.Dir, language))); err != nil {
		t.Fatal(err)
	}
	write := func(file, function string) adapters.Function {
		var source strings.Builder
		if err := probes.ExecuteTemplate(&source, file, functions); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(dir, file)
		if err := os.WriteFile(path, []byte(source.String()), 0o600); err != nil {
			t.Fatal(err)
		}
		return adapters.Function{Source: adapters.Path(path), Function: function}
	}
	sources := []adapters.Path{adapters.Path(dir)}
	switch language {
	case "csharp":
		return &dotnet.Implementation{Function: write("Probe.cs", "Probe.Run"), Sources: sources}
	case "java":
		return &java.Implementation{Function: write("Probe.java", "Probe.run"), Sources: sources}
	case "js":
		return &node.Implementation{Function: write("probe.mjs", "run")}
	default:
		return &golang.Implementation{Function: write("probe.go", "Run")}
	}
}
