package terminal

import (
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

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
