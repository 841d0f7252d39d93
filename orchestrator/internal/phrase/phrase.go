// Package phrase holds the small pieces that messages are made of.
package phrase

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// Abridge lists the first few names, and counts the rest.
func Abridge(names []string, shown int) string {
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// FirstLine is a text up to its first line feed.
func FirstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

var plainWord = regexp.MustCompile(`^[\w./=,:+%-]+$`)

// Quoted spells words for a POSIX shell.
func Quoted(words ...string) string {
	var line []string
	for _, word := range words {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		line = append(line, word)
	}
	return strings.Join(line, " ")
}

// Exactly is a pattern for one text alone, in characters that can be shown and pasted.
func Exactly(text string) string {
	var pattern strings.Builder
	for _, r := range regexp.QuoteMeta(text) {
		if unicode.IsPrint(r) {
			pattern.WriteRune(r)
		} else {
			fmt.Fprintf(&pattern, `\x{%x}`, r)
		}
	}
	return "^" + pattern.String() + "$"
}
