package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

// visible spells out the characters that could steer a terminal or reorder a
// line, as in \x1b.
func visible(text string) string { return visibleExcept(text, "") }

func visibleExcept(text, kept string) string {
	hidden := func(r rune) bool {
		return (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)) &&
			!strings.ContainsRune(kept, r)
	}
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if hidden(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// wrap breaks text at spaces. A word longer than the width, such as a path, stays whole.
func wrap(text string, width int) []string {
	if twwidth.Width(text) <= width {
		return []string{text}
	}
	var lines, line []string
	used := 0
	for word := range strings.FieldsSeq(text) {
		wide := twwidth.Width(word)
		if len(line) > 0 && used+wide > width {
			lines, line, used = append(lines, strings.Join(line, " ")), nil, 0
		}
		line, used = append(line, word), used+wide+1
	}
	return append(lines, strings.Join(line, " "))
}

// sentence gives text a capital and a full stop, so that another can follow it.
func sentence(text string) string {
	if text == "" {
		return ""
	}
	return capital(strings.TrimSuffix(text, ".")) + "."
}

func capital(text string) string {
	_, length := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:length]) + text[length:]
}

// join leaves out the parts that are empty.
func join(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

// enumerate gives "a, b and c".
func enumerate(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// abridge enumerates at most limit items and counts the rest.
func abridge(items []string, limit int) string {
	if len(items) <= limit {
		return enumerate(items)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}

func plural(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// ordered collects values under keys and remembers the order of the keys.
type ordered[V any] struct {
	keys   []string
	values map[string][]V
}

func (o *ordered[V]) add(key string, value V) {
	if o.values == nil {
		o.values = map[string][]V{}
	}
	if _, seen := o.values[key]; !seen {
		o.keys = append(o.keys, key)
	}
	o.values[key] = append(o.values[key], value)
}
