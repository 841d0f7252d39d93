package render

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

// defaultWidth is for files and pipes.
const defaultWidth = 120

var ansi = map[tone]string{good: "32", bad: "31", caution: "33", muted: "2", strong: "1"}

// terminal draws a document as blocks of text with an empty line between them.
type terminal struct {
	color  bool
	width  int
	blocks []string
	err    error
}

func newTerminal(options Options) *terminal {
	return &terminal{color: options.Color, width: cmp.Or(options.Width, defaultWidth)}
}

func writeTerminal(out *bufio.Writer, x *index, options Options) error {
	if options.View == Window {
		return writeDelimited(out, windowSheet(x), options)
	}
	t := newTerminal(options)
	d := textDocument(x, options, func(results table) bool { return newGrid(results).width() <= t.width })
	t.remarks(d.Alerts, false)
	t.tables(d.Results, d.Loads)
	t.paragraph(d.Legend)
	t.remarks(d.Problems, false)
	t.remarks(d.Notes, true)
	t.tables(d.Details...)
	t.paragraph(join(" ", d.Unmeasured...))
	t.gate(d)
	if !x.wantsWindow(options.View) {
		return t.flush(out)
	}
	t.blocks = append(t.blocks, "")
	return errors.Join(t.flush(out), writeDelimited(out, windowSheet(x), options))
}

func (t *terminal) flush(w io.Writer) error {
	_, err := io.WriteString(w, strings.Join(t.blocks, "\n"))
	return errors.Join(t.err, err)
}

func (t *terminal) gate(d document) {
	t.tables(d.Gate)
	t.remarks(d.GateOutcome, false)
}

func (t *terminal) paint(text string, with tone) string {
	if !t.color || with == "" || text == "" {
		return text
	}
	return "\x1b[" + ansi[with] + "m" + text + "\x1b[0m"
}

func (t *terminal) block(lines []string) {
	if len(lines) > 0 {
		t.blocks = append(t.blocks, strings.Join(lines, "\n")+"\n")
	}
}

func (t *terminal) paragraph(text string) {
	if text != "" {
		t.block(t.prose(text, muted))
	}
}

func (t *terminal) prose(text string, with tone) []string {
	lines := wrap(visible(text), t.width)
	for i := range lines {
		lines[i] = t.paint(lines[i], with)
	}
	return lines
}

// remarks starts each text after its label. Footnotes are aligned with each other.
func (t *terminal) remarks(remarks []remark, footnotes bool) {
	const indent = "    "
	var lines []string
	for _, r := range remarks {
		label := visible(r.Label)
		lead := label + " "
		if footnotes {
			lead = label + indent[len(label):]
		}
		first := wrap(visible(r.Text), t.width-twwidth.Width(lead))
		lines = append(lines, t.paint(label, r.Tone)+lead[len(label):]+first[0])
		if len(first) > 1 {
			lines = append(lines, indented(indent, wrap(strings.Join(first[1:], " "), t.width-len(indent)))...)
		}
		for _, line := range r.Lines {
			lines = append(lines, indented(indent, wrap(visible(line), t.width-len(indent)))...)
		}
	}
	t.block(lines)
}

func indented(indent string, lines []string) []string {
	for i := range lines {
		lines[i] = strings.TrimRight(indent+lines[i], " ")
	}
	return lines
}

func (t *terminal) tables(tables ...table) {
	for _, whole := range tables {
		if whole.empty() {
			continue
		}
		for _, part := range newGrid(whole).fit(t.width) {
			lines, err := t.draw(part)
			t.block(lines)
			t.err = errors.Join(t.err, err)
		}
	}
}
