// Package outline finds declarations in languages that are written with braces,
// without a compiler. It is not an API.
//
// Once comments and literals are blanked out, every bracket that is left is real, and
// counting brackets is enough to tell a declaration from what lies inside one. That
// only proposes names: the language's own compiler still judges the code.
package outline

import (
	"regexp"
	"strings"
)

// Parts of the patterns that languages share.
const (
	Name     = `[\pL_$][\pL\pN_$]*`
	Comments = `//[^\n]*|(?s:/\*.*?\*/)`
	Quoted   = `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`
)

// otherSpaces come with code that was copied from a page. JavaScript and C# take them as any space.
var otherSpaces = regexp.MustCompile(`[^\P{Z} ]|[\v\x{FEFF}]`)

// Blank puts spaces in the place of whatever matches, apart from the pattern's first group.
func Blank(text string, pattern *regexp.Regexp) string {
	text = otherSpaces.ReplaceAllStringFunc(text, func(space string) string { return strings.Repeat(" ", len(space)) })
	blanked := []byte(text)
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		start := match[0]
		if len(match) > 2 {
			start = max(start, match[3])
		}
		for i := start; i < match[1]; i++ {
			if blanked[i] != '\n' {
				blanked[i] = ' '
			}
		}
	}
	return string(blanked)
}

// Surface blanks what lies inside brackets. Everything else keeps its position.
func Surface(code string) string {
	surface, depth := []byte(code), 0
	for i, character := range surface {
		if strings.IndexByte(")]}", character) >= 0 {
			depth = max(depth-1, 0)
		}
		if depth > 0 {
			surface[i] = ' '
		}
		if strings.IndexByte("([{", character) >= 0 {
			depth++
		}
	}
	return string(surface)
}

// Inside returns what the bracket at a position encloses.
func Inside(code string, open int) string {
	depth := 0
	for i := open; i < len(code); i++ {
		switch code[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return code[open+1 : i]
			}
		}
	}
	return code[open+1:]
}

// Split cuts a list at the commas that are in no brackets, not even those of a generic type.
func Split(list string) []string {
	var items []string
	surface := strings.ReplaceAll(Surface(list), "=>", "  ") + ","
	start, angles := 0, 0
	for i := range len(surface) {
		switch {
		case surface[i] == '<' && strings.Contains(surface[i:], ">"):
			angles++
		case surface[i] == '>':
			angles = max(angles-1, 0)
		case surface[i] == ',' && (angles == 0 || i == len(list)):
			if item := strings.TrimSpace(list[start:i]); item != "" {
				items = append(items, item)
			}
			start = i + 1
		}
	}
	return items
}
