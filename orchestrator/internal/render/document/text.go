package document

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
)

// Visible spells out the characters that could steer a terminal or reorder a
// line, as in \x1b.
func Visible(text string) string { return VisibleExcept(text, "") }

func VisibleExcept(text, kept string) string {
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

// sentence gives text a capital and a full stop, so that another can follow it.
func sentence(text string) string {
	if text == "" {
		return ""
	}
	return Capital(strings.TrimSuffix(text, ".")) + "."
}

func Capital(text string) string {
	_, length := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:length]) + text[length:]
}

// Join leaves out the parts that are empty.
func Join(separator string, parts ...string) string {
	return strings.Join(Filter(parts, func(part string) bool { return part != "" }), separator)
}

// enumerate gives "a, b and c".
func enumerate(items []string) string { return english.WordSeries(items, "and") }

// abridge enumerates at most limit items and counts the rest.
func abridge(items []string, limit int) string {
	if len(items) <= limit {
		return enumerate(items)
	}
	return phrase.Abridge(items, limit)
}

func Plural(n int, noun string) string {
	return strconv.Itoa(n) + " " + english.PluralWord(n, noun, "")
}

// Ordered collects values under keys and remembers the order of the keys.
type Ordered[V any] struct {
	Keys   []string
	Values map[string][]V
}

func (o *Ordered[V]) Add(key string, value V) {
	if o.Values == nil {
		o.Values = map[string][]V{}
	}
	if _, seen := o.Values[key]; !seen {
		o.Keys = append(o.Keys, key)
	}
	o.Values[key] = append(o.Values[key], value)
}

// Filter and Map are on nearly every line that lays out a table or a plot.
func Filter[T any](items []T, holds func(T) bool) []T { return lists.Filter(items, holds) }

func Map[T, U any](items []T, convert func(T) U) []U { return lists.Map(items, convert) }

// GroupBy keeps the order in which the keys first occur.
func GroupBy[T any](items []T, key func(T) string) [][]T {
	var groups Ordered[T]
	for _, item := range items {
		groups.Add(key(item), item)
	}
	return Map(groups.Keys, func(key string) []T { return groups.Values[key] })
}

// Find points to the first item of which something holds, if there is one.
func Find[T any](items []T, holds func(T) bool) *T {
	if i := slices.IndexFunc(items, holds); i >= 0 {
		return &items[i]
	}
	return nil
}

// inBrackets is to follow a word, and is empty if the text is.
func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}
