// Package terminal draws blocks as text: aligned for a terminal, or as Markdown.
//
// Both have little room. A terminal is narrow, so a table that is too wide gives its
// names a line of their own and then continues below, and loses nothing. A comment on
// GitHub is short, so Markdown keeps the bad news first and says what it left out.
// In both, a user's text is escaped so that it stays text.
package terminal

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

// defaultWidth is for files and pipes.
const defaultWidth = 120

var ansi = map[document.Tone]string{document.Good: "32", document.Bad: "31", document.Caution: "33", document.Muted: "2", document.Strong: "1"}

// Screen draws blocks with an empty line between them. The zero value is plain.
type Screen struct {
	// Color allows ANSI colours.
	Color bool
	// Width is the number of columns that a table may fill.
	Width int
}

func (t Screen) width() int { return cmp.Or(t.Width, defaultWidth) }

// Fits is true of a table that need not be split.
func (t Screen) Fits(table document.Table) bool { return newGrid(table).width() <= t.width() }

// Write draws the blocks as aligned text.
func (t Screen) Write(w io.Writer, blocks []document.Block) error {
	var parts [][]string
	for _, b := range document.Unfolded(blocks) {
		var text []string
		for _, paragraph := range b.Text {
			text = append(text, t.prose(paragraph.Text, paragraph.Tone)...)
		}
		parts = append(parts, t.prose(b.Heading, document.Strong), text, t.remarks(b.Remarks, false), t.remarks(b.Footnotes, true))
		for _, part := range newGrid(b.Table).fit(t.width()) {
			lines, err := t.draw(part)
			if parts = append(parts, lines); err != nil {
				return err
			}
		}
	}
	parts = slices.DeleteFunc(parts, func(lines []string) bool { return len(lines) == 0 })
	_, err := io.WriteString(w, strings.Join(document.Map(parts, func(lines []string) string { return strings.Join(lines, "\n") + "\n" }), "\n"))
	return err
}

func (t Screen) paint(text string, with document.Tone) string {
	if !t.Color || with == "" || text == "" {
		return text
	}
	return "\x1b[" + ansi[with] + "m" + text + "\x1b[0m"
}

func (t Screen) prose(text string, with document.Tone) []string {
	if text == "" {
		return nil
	}
	return document.Map(wrap(document.Visible(text), t.width()), func(line string) string { return t.paint(line, with) })
}

// remarks starts each text after its label. Footnotes are aligned with each other.
func (t Screen) remarks(remarks []document.Remark, footnotes bool) (lines []string) {
	const indent = "    "
	for _, r := range remarks {
		label := document.Visible(r.Label)
		lead := label + " "
		if footnotes {
			lead = label + indent[min(twwidth.Width(label), len(indent)-1):]
		}
		first := wrap(document.Visible(r.Text), t.width()-twwidth.Width(lead))
		lines = append(lines, strings.TrimRight(t.paint(label, r.Tone)+lead[len(label):]+first[0], " "))
		if len(first) > 1 {
			lines = append(lines, indented(indent, wrap(strings.Join(first[1:], " "), t.width()-len(indent)))...)
		}
		for _, line := range r.Lines {
			lines = append(lines, indented(indent, wrap(document.Visible(line), t.width()-len(indent)))...)
		}
		if r.Command != "" {
			lines = append(lines, indented(indent, document.Map(strings.Split(r.Command, "\n"), document.Visible))...)
		}
	}
	return lines
}

func indented(indent string, lines []string) []string {
	for i := range lines {
		lines[i] = strings.TrimRight(indent+lines[i], " ")
	}
	return lines
}
