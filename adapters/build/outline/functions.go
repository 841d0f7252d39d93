package outline

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

// Function is a function of a file's top level.
type Function struct {
	Name, Body string
	Params     []string
	// Hidden is true if a harness cannot call it.
	Hidden bool
}

// Read gives a source without its byte order mark.
func Read(path string) (string, error) {
	text, err := os.ReadFile(path)
	return strings.TrimPrefix(string(text), "\ufeff"), err
}

var plainCall = regexp.MustCompile(`(?:^|[^.\w])(\w+)\s*\(`)

// Declare lists those that can be measured. One that another calls is its helper, unless the other is main.
func Declare(functions []Function, example string) ([]adapters.Declared, error) {
	functions = slices.DeleteFunc(functions, func(f Function) bool { return f.Name == "main" })
	used := map[string]bool{}
	for _, f := range functions {
		for _, call := range plainCall.FindAllStringSubmatch(strings.ReplaceAll(f.Body, "(", "( "), -1) {
			used[call[1]] = used[call[1]] || call[1] != f.Name
		}
	}
	var declared []adapters.Declared
	for _, f := range functions {
		if !f.Hidden {
			declared = append(declared, adapters.Declared{Name: f.Name, Params: f.Params, Helper: used[f.Name]})
		}
	}
	if len(declared) == 0 {
		return nil, errors.New("there is no function to measure; write one as in " + example)
	}
	return declared, nil
}
