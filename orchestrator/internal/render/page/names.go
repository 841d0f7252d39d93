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

// nameJoint is where a long name may be broken: before a word that follows a separator, or that has a capital.
var nameJoint = regexp.MustCompile(`([./_=])(\pL)|(\p{Ll})(\p{Lu})`)

// breakable escapes a name, and marks where it may be broken.
func breakable(name string) template.HTML {
	return template.HTML(nameJoint.ReplaceAllString(template.HTMLEscapeString(document.Visible(name)), "$1$3<wbr>$2$4")) //nolint:gosec // It has been escaped.
}
