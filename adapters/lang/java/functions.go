package java

import (
	"errors"
	"regexp"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/outline"
)

var sourceFiles = &adapters.Files{Extensions: []string{".java"}, Functions: declaredFunctions}

var commentsAndLiterals = regexp.MustCompile(outline.Comments + `|(?s:"""(?:[^\\]|\\.)*?""")|` + outline.Quoted)

func declaredFunctions(_, text string) ([]adapters.Declared, error) {
	methods := outline.StaticMethods(outline.Blank(text, commentsAndLiterals))
	if len(methods) == 0 {
		return nil, errors.New("there is no method to measure; it must be in a class, as in public static long run(int n), and not be main")
	}
	return methods, nil
}
