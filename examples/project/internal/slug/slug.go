// Package slug turns titles into the last part of a web address.
package slug

import (
	"regexp"
	"strings"
)

var separators = regexp.MustCompile(`[^a-z0-9]+`)

// WithRegexp is the implementation in use.
func WithRegexp(title string) string {
	return strings.Trim(separators.ReplaceAllString(strings.ToLower(title), "-"), "-")
}

// WithFields is a proposed replacement.
func WithFields(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return strings.Join(words, "-")
}
