package benchmarks

import (
	"strconv"
	"strings"
)

// HTMLList builds a list of n items piece by piece. It returns the text's
// length plus every 61st character.
func HTMLList(n int) int {
	var builder strings.Builder
	for i := range n {
		builder.WriteString("<li>item ")
		builder.WriteString(strconv.Itoa(i))
		builder.WriteString("</li>\n")
	}
	text := builder.String()
	sum := len(text)
	for i := 0; i < len(text); i += 61 {
		sum += int(text[i])
	}
	return sum
}
