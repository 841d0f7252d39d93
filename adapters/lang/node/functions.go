package node

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/outline"
)

var sourceFiles = &adapters.Files{Extensions: []string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"}, Functions: declaredFunctions}

const (
	anyName   = `(` + outline.Name + `)`
	templates = "`(?:\\$\\{(?:[^}`]|`[^`]*`)*\\}|[^`\\\\]|(?s:\\\\.))*`"
	// A slash begins a regular expression only where a value is due.
	regexLiterals = `((?:[(,=:\[!&|?{};>]|\breturn)\s*)/(?:[^*/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])*/`
	typeParams    = `(?:<[^(]*>\s*)?`
)

// These are matched against a surface, in which brackets hold only spaces.
var (
	commentsAndLiterals = regexp.MustCompile(regexLiterals + "|" + outline.Comments + "|" + outline.Quoted + "|" + templates)

	binding = regexp.MustCompile(`(?m)(?:^|[;}])[ \t]*(export\s+(default\s+)?)?(?:(?:async\s+)?function\s+` + anyName + `|(?:abstract\s+)?class\s+` + anyName +
		`|(?:const|let|var)\s+` + anyName + `\s*(?::(?:[^=;\n]|=>)*?)?=\s*)`)
	functionValue = regexp.MustCompile(`^\s*(?:async\b\s*)?(?:function\b[^(*]*(\()|` + typeParams + `(\() *\)\s*(?::[^=;\n]*)?=>|` + anyName + `\s*=>)`)
	signature     = regexp.MustCompile(`^\s*` + typeParams + `\(`)
	staticMethod  = regexp.MustCompile(`(private\s+|protected\s+)?\bstatic\s+(?:async\s+)?` + anyName + `\s*` + typeParams + `\(`)
	exportList    = regexp.MustCompile(`(?:\bexport\s*|\bmodule\.exports\s*=\s*)\{`)
	exportedValue = regexp.MustCompile(`\bexports\.` + anyName + `\s*=\s*|\bexport\s+default\s+|\bmodule\.exports\s*=\s*`)
	renamed       = regexp.MustCompile(`^` + anyName + `\s+as\s+` + anyName + `$`)
	property      = regexp.MustCompile(`^(?:async\s+)?` + anyName + `\s*(:?)\s*`)
	plainValue    = regexp.MustCompile(`^` + anyName + `[ \t]*(?:[;\n]|$)`)
	leadingName   = regexp.MustCompile(`^` + outline.Name)
	anyWord       = regexp.MustCompile(outline.Name)
)

// topLevel is a name that a module defines, with the text up to the next one.
type topLevel struct {
	name, text string
	// functions are named by what follows the name: "" or, for a method, ".run".
	functions []adapters.Declared
}

type moduleOutline struct {
	code, surface string
	defined       []topLevel
	exported      []adapters.Declared
}

// declaredFunctions lists the exported functions, or else those of a script's top level.
func declaredFunctions(_, text string) ([]adapters.Declared, error) {
	code := outline.Blank(text, commentsAndLiterals)
	m := &moduleOutline{code: code, surface: outline.Surface(code)}
	m.readBindings()
	m.readExports()
	if len(m.exported) == 0 {
		m.exportAll()
	}
	if len(m.exported) == 0 {
		return nil, errors.New("there is no function to measure; write one as in export function run(n)")
	}
	return m.exported, nil
}

func (m *moduleOutline) readBindings() {
	for _, at := range binding.FindAllStringSubmatchIndex(m.surface, -1) {
		group := func(i int) string { return m.surface[max(at[2*i], 0):max(at[2*i+1], 0)] }
		rest := m.code[at[1]:]
		defined := topLevel{name: cmp.Or(group(3), group(4), group(5)), text: rest[:statementEnd(m.surface[at[1]:])]}
		switch {
		case group(3) != "":
			defined.functions = functionAt(defined.text, signature)
		case group(4) != "":
			defined.functions = staticMethodsOf(defined.text)
		default:
			defined.functions = functionAt(defined.text, functionValue)
		}
		// Of TypeScript's overloads, the last is the real one.
		m.defined = append(slices.DeleteFunc(m.defined, func(other topLevel) bool { return other.name == defined.name }), defined)
		if group(1) != "" {
			m.export(cmp.Or(strings.TrimSpace(group(2)), defined.name), defined.functions)
		}
	}
}

var nextStatement = regexp.MustCompile(`;|\n[^\s{]`)

func statementEnd(surface string) int {
	if at := nextStatement.FindStringIndex(surface); at != nil {
		return at[0]
	}
	return len(surface)
}

func (m *moduleOutline) readExports() {
	for _, at := range exportList.FindAllStringIndex(m.surface, -1) {
		for _, item := range outline.Split(outline.Inside(m.code, at[1]-1)) {
			if names := renamed.FindStringSubmatch(item); names != nil {
				m.export(names[2], m.valueOf(names[1]))
			} else if key := property.FindStringSubmatch(item); key != nil {
				switch value := item[len(key[0]):]; {
				case key[2] != "":
					m.export(key[1], m.valueOf(value))
				case value != "":
					m.export(key[1], functionAt(value, signature))
				default:
					m.export(key[1], m.valueOf(key[1]))
				}
			}
		}
	}
	for _, at := range exportedValue.FindAllStringSubmatchIndex(m.surface, -1) {
		m.export(cmp.Or(m.surface[max(at[2], 0):max(at[3], 0)], "default"), m.valueOf(m.code[at[1]:]))
	}
}

// exportAll takes a function that another one uses for its helper.
func (m *moduleOutline) exportAll() {
	used := map[string]bool{}
	for _, user := range m.defined {
		if len(user.functions) > 0 && user.name != "main" {
			for _, word := range anyWord.FindAllString(user.text, -1) {
				used[word] = used[word] || word != user.name
			}
		}
	}
	for _, defined := range m.defined {
		for i := range defined.functions {
			defined.functions[i].Helper = used[defined.name] || defined.name == "main"
		}
		m.export(defined.name, defined.functions)
	}
}

func (m *moduleOutline) export(name string, functions []adapters.Declared) {
	for _, function := range functions {
		function.Name = name + function.Name
		m.exported = append(slices.DeleteFunc(m.exported, func(other adapters.Declared) bool { return other.Name == function.Name }), function)
	}
}

// valueOf reads an expression that is a function, or the name of one.
func (m *moduleOutline) valueOf(code string) []adapters.Declared {
	if name := plainValue.FindStringSubmatch(code); name != nil {
		if i := slices.IndexFunc(m.defined, func(defined topLevel) bool { return defined.name == name[1] }); i >= 0 {
			return m.defined[i].functions
		}
	}
	return functionAt(code, functionValue)
}

// functionAt reads the parameters of the function with which code begins, if it does.
func functionAt(code string, start *regexp.Regexp) []adapters.Declared {
	head := start.FindString(outline.Surface(code))
	if head == "" {
		return nil
	}
	if open := strings.IndexByte(head, '('); open >= 0 {
		return []adapters.Declared{withParams("", outline.Inside(code, open))}
	}
	return []adapters.Declared{withParams("", strings.TrimPrefix(strings.TrimSpace(strings.TrimSuffix(head, "=>")), "async "))}
}

func staticMethodsOf(class string) []adapters.Declared {
	open := strings.IndexByte(outline.Surface(class), '{')
	if open < 0 {
		return nil
	}
	var methods []adapters.Declared
	body := outline.Inside(class, open)
	for _, at := range staticMethod.FindAllStringSubmatchIndex(outline.Surface(body), -1) {
		if hidden := at[2] >= 0; !hidden {
			methods = append(methods, withParams("."+body[at[4]:at[5]], outline.Inside(body, at[1]-1)))
		}
	}
	return methods
}

func withParams(name, list string) adapters.Declared {
	function := adapters.Declared{Name: name}
	for _, param := range outline.Split(list) {
		plain := leadingName.FindString(param)
		function.Params = append(function.Params, plain)
		hasDefault := strings.Contains(strings.ReplaceAll(outline.Surface(param), "=>", ""), "=")
		if hasDefault || strings.HasPrefix(param, plain+"?") || strings.HasPrefix(param, "...") {
			function.Optional++
		} else {
			function.Optional = 0
		}
	}
	return function
}
