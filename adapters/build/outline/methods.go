package outline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
)

var (
	member     = regexp.MustCompile(`([^;{}]*)[;{]`)
	annotation = regexp.MustCompile(`@[\pL\pN_.]+(?:\s*\( *\))?`)
	container  = regexp.MustCompile(`^[^(=]*?\b(namespace|class|interface|enum|struct|record(?:\s+class|\s+struct)?)\s+([\pL\pN_$.]+)`)
	// A method's name follows its type, and no assignment.
	method   = regexp.MustCompile(`^([^=]*?\bstatic\s[^=]*?[\pL\pN_$>\])?*][\s]+)(` + Name + `)\s*\(`)
	notPlain = regexp.MustCompile(`\b(operator|delegate)\b|\bwhere\s+\S+\s*:`)
	isPublic = regexp.MustCompile(`\bpublic\s`)
	lastName = regexp.MustCompile(`(` + Name + `)[\s\[\]]*$`)
)

// StaticMethods lists the public static methods of Java or C# whose comments and
// literals are blank, as Class.method. A program's main is none of them.
func StaticMethods(code string) []adapters.Declared { return methodsIn(code, "", false) }

func methodsIn(code, prefix string, allPublic bool) []adapters.Declared {
	var found []adapters.Declared
	surface := Blank(Surface(code), annotation)
	for _, at := range member.FindAllStringSubmatchIndex(surface, -1) {
		head := surface[at[2]:at[3]]
		if owner := container.FindStringSubmatch(head); owner != nil {
			inner := prefix + owner[2] + "."
			if owner[1] == "namespace" {
				inner = prefix
			}
			if surface[at[3]] == '{' {
				found = append(found, methodsIn(Inside(code, at[3]), inner, owner[1] == "interface")...)
			}
			continue
		}
		parts := method.FindStringSubmatch(head)
		if parts == nil || prefix == "" || notPlain.MatchString(parts[1]) || strings.EqualFold(parts[2], "main") {
			continue
		}
		if isPublic.MatchString(parts[1]) || allPublic && !slices.Contains(strings.Fields(parts[1]), "private") {
			found = append(found, adapters.Declared{Name: prefix + parts[2], Params: paramNames(Inside(code, at[2]+len(parts[0])-1))})
		}
	}
	return found
}

// paramNames counts a parameter with a default value too, since reflection must pass it.
func paramNames(list string) []string {
	var names []string
	for _, param := range Split(list) {
		declaration, _, _ := strings.Cut(Surface(param), "=")
		name := ""
		if match := lastName.FindStringSubmatch(declaration); match != nil {
			name = match[1]
		}
		names = append(names, name)
	}
	return names
}
