package page

import (
	"html/template"
	"regexp"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

// leastPrefix is the length from which what all names share is said only once.
const leastPrefix = 8

// sharedPrefix is the package or the folder in which all the benchmarks lie.
func sharedPrefix(x *document.Index) string {
	if len(x.Shown) < 2 {
		return ""
	}
	prefix := x.Shown[0].Results[0].Benchmark
	for _, b := range x.Shown {
		for name := b.Results[0].Benchmark; !strings.HasPrefix(name, prefix) || name == prefix && prefix != ""; {
			prefix = prefix[:strings.LastIndexAny(prefix[:len(prefix)-1], "./")+1]
		}
	}
	if len(prefix) < leastPrefix || !strings.ContainsAny(prefix[len(prefix)-1:], "./") {
		return ""
	}
	return prefix
}

// namePart ends where a long name may be broken: after a separator, or before a capital.
var namePart = regexp.MustCompile(`(?s)[^a-z./_=]*[a-z]*[./_=]*`)

// breakable escapes a name, and marks where it may be broken.
func breakable(name string) template.HTML {
	parts := document.Map(namePart.FindAllString(document.Visible(name), -1), template.HTMLEscapeString)
	return template.HTML(strings.Join(parts, "<wbr>")) //nolint:gosec // Each part has been escaped.
}
