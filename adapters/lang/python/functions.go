package python

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/outline"
)

var sourceFiles = &adapters.Files{Extensions: []string{".py"}, Functions: declaredFunctions}

var (
	commentsAndStrings = regexp.MustCompile(`#[^\n]*|(?s:"""(?:\\.|.)*?"""|'''(?:\\.|.)*?''')|` + outline.Quoted)
	// definition takes in the body, which is every line up to the next that is not indented.
	definition = regexp.MustCompile(`(?m)^(?:async\s+)?def\s+(` + outline.Name + `)\s*(?:\[ *\]\s*)?(\().*(?:\n(?:[ \t].*)?$)*`)
	anyName    = regexp.MustCompile(outline.Name)
)

// declaredFunctions lists the public functions of the top level. One that another uses is its helper.
func declaredFunctions(_, text string) ([]adapters.Declared, error) {
	code := outline.Blank(text, commentsAndStrings)
	var functions []adapters.Declared
	used := map[string]bool{"main": true}
	for _, at := range definition.FindAllStringSubmatchIndex(outline.Surface(code), -1) {
		name := code[at[2]:at[3]]
		if name != "main" {
			for _, word := range anyName.FindAllStringIndex(code[at[4]:at[1]], -1) {
				start, end := at[4]+word[0], at[4]+word[1]
				if other := code[start:end]; other != name && code[start-1] != '.' {
					used[other] = true
				}
			}
		}
		if !strings.HasPrefix(name, "_") {
			functions = slices.DeleteFunc(functions, func(earlier adapters.Declared) bool { return earlier.Name == name })
			functions = append(functions, withParams(name, outline.Inside(code, at[4])))
		}
	}
	if len(functions) == 0 {
		return nil, errors.New("there is no function to measure; write one as in def run(n)")
	}
	for i := range functions {
		functions[i].Helper = used[functions[i].Name]
	}
	return functions, nil
}

// withParams keeps the parameters that can be given by position.
func withParams(name, list string) adapters.Declared {
	function := adapters.Declared{Name: name}
	for _, param := range outline.Split(list) {
		if strings.HasPrefix(param, "*") {
			break
		}
		if param == "/" {
			continue
		}
		function.Params = append(function.Params, anyName.FindString(param))
		if strings.Contains(outline.Surface(param), "=") {
			function.Optional++
		}
	}
	return function
}
