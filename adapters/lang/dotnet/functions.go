package dotnet

import (
	"errors"
	"regexp"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/outline"
)

var sourceFiles = &adapters.Files{Extensions: []string{".cs"}, Functions: declaredFunctions}

const (
	directives      = `(?m:^[ \t]*#[^\n]*)`
	rawStrings      = `(?s:"""".*?""""|""".*?""")`
	verbatimStrings = `@\$?"(?:[^"]|"")*"`
)

var commentsAndLiterals = regexp.MustCompile(outline.Comments + "|" + directives + "|" + verbatimStrings + "|" + rawStrings + "|" + outline.Quoted)

func declaredFunctions(_, text string) ([]adapters.Declared, error) {
	methods := outline.StaticMethods(outline.Blank(text, commentsAndLiterals))
	if len(methods) == 0 {
		return nil, errors.New("there is no method to measure; it must be in a public class, as in public static long Run(int n), and not be Main")
	}
	return methods, nil
}
