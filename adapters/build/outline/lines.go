package outline

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/schema"
)

var commentsAndQuoted = regexp.MustCompile(Comments + `|(?s:""".*?""")|` + Quoted)

// Place gives a file and a line to the user's own methods of Java and C#, whose profilers
// tell none. It gives them only where one file below dir is named after the class, is of
// its package and declares the method.
func Place(ctx context.Context, dir string, functions []schema.Function) {
	var files map[string][]string
	for i, function := range functions {
		path := strings.Split(strings.TrimSuffix(function.Name, ".(lambda)"), ".")
		if function.Origin != schema.OriginOwn || function.File != "" || len(path) < 2 {
			continue
		}
		if files == nil {
			files = sourcesByClass(ctx, dir)
		}
		inPackage := regexp.MustCompile(`\b(package|namespace)\s+` + regexp.QuoteMeta(function.Where) + `\s*[;{]`)
		found := 0
		for _, file := range files[strings.ToLower(path[0])] {
			text, _ := Read(filepath.Join(dir, file)) // What cannot be read declares nothing.
			code := Blank(text, commentsAndQuoted)
			if at := declaration(code, path); at >= 0 && (function.Where == "" || inPackage.MatchString(code)) {
				found, function.File, function.Line = found+1, filepath.ToSlash(file), 1+strings.Count(code[:at], "\n")
			}
		}
		if found == 1 {
			functions[i] = function
		}
	}
}

func sourcesByClass(ctx context.Context, dir string) map[string][]string {
	files := map[string][]string{}
	names, _ := walk.Files(ctx, dir)
	for _, name := range names {
		if extension := filepath.Ext(name); extension == ".java" || extension == ".cs" {
			class := strings.ToLower(strings.TrimSuffix(filepath.Base(name), extension))
			files[class] = append(files[class], name)
		}
	}
	return files
}

// declaration is the position of the first method at the end of a path of classes, or -1.
func declaration(code string, path []string) int {
	name := regexp.QuoteMeta(path[0])
	if len(path) == 1 {
		// A method's name follows its type, and no assignment.
		if at := regexp.MustCompile(`(?:^|[;{}])[^;{}=]*?\s(` + name + `)\s*(?:<[^(]*>)?\(`).FindStringSubmatchIndex(Surface(code)); at != nil {
			return at[2]
		}
		return -1
	}
	class := regexp.MustCompile(`\b(?:class|interface|enum|struct|record)\s+` + name + `\b[^{;]*\{`).FindStringIndex(code)
	if class == nil {
		return -1
	}
	if at := declaration(Inside(code, class[1]-1), path[1:]); at >= 0 {
		return class[1] + at
	}
	return -1
}
