package node

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/outline"
)

var (
	exportWord = regexp.MustCompile(`\bexports?\b`)
	// exportOfNoValue is what a script in TypeScript may still have.
	exportOfNoValue = regexp.MustCompile(`\bexport\s*\{\s*\}|\bexport\s+(?:type|interface)\b`)
)

// exportFromScript adds the exports that the harness needs to a source that has none.
// They go at its end, so that every line keeps its number.
func (e engine) exportFromScript(o overlay, source string, functions []string) error {
	text, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	script := strings.TrimPrefix(string(text), "\ufeff")
	code := outline.Blank(script, commentsAndLiterals)
	if exportWord.MatchString(exportOfNoValue.ReplaceAllString(code, "")) {
		return nil
	}
	names, err := topLevelNames(code, functions)
	if err != nil {
		return err
	}
	if o[source] == nil {
		if o[source], err = e.prepareScript(source, script); err != nil {
			return err
		}
	}
	form := "\n;export { %s };\n"
	if o[source].Format == commonJS {
		form = "\n;module.exports = { %s };\n"
	}
	o[source].Code += fmt.Sprintf(form, strings.Join(names, ", "))
	return nil
}

// prepareScript keeps the text as it is where it can. Deno and Bun take TypeScript for an ES module.
func (e engine) prepareScript(source, script string) (*prepared, error) {
	code, format, err := compile(source)
	if isTypeScript(source) {
		format = esModule
	}
	if !isTypeScript(source) || e.overlaysTypeScript {
		code = script
	}
	return &prepared{Code: code, Format: format}, err
}

// topLevelNames gives Sieve for Sieve.run, and checks that the code defines it.
func topLevelNames(code string, functions []string) ([]string, error) {
	module := &moduleOutline{code: code, surface: outline.Surface(code)}
	module.readBindings()
	var defined, names []string
	for _, binding := range module.defined {
		defined = append(defined, binding.name)
	}
	for _, function := range functions {
		name, _, _ := strings.Cut(function, ".")
		if name == "" || slices.Contains(names, name) {
			continue
		}
		if !slices.Contains(defined, name) {
			return nil, fmt.Errorf("it exports nothing, and its top level defines no %s, only %q", name, defined)
		}
		names = append(names, name)
	}
	return names, nil
}
