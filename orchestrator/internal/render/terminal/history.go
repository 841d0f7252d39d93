package terminal

import (
	"io"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

// WriteHistory draws a history as aligned text, with the steps last, where the eye lands.
func WriteHistory(w io.Writer, d document.History, options Options) error {
	t := newScreen(options)
	t.tables(d.Series)
	t.paragraph(d.Legend)
	t.remarks(d.Notes, false)
	t.remarks(d.Switches, false)
	t.tables(d.Steps)
	for _, r := range d.Confirmations {
		commands := r.Lines
		r.Lines = nil
		t.remarks([]document.Remark{r}, false)
		for _, command := range commands {
			// Wrapping would break it for whoever pastes it.
			t.blocks[len(t.blocks)-1] += "    " + document.Visible(command) + "\n"
		}
	}
	t.block(t.prose(document.Join(" ", d.Headline, d.Basis), document.Strong))
	return t.flush(w)
}

// MarkdownHistory is short enough for a comment on GitHub.
func MarkdownHistory(d document.History) string {
	m := markdown{blocks: []string{document.Join(" ", "**"+escapeMarkdown(d.Headline)+"**", escapeMarkdown(d.Basis)) + "\n"}}
	m.remarks(d.Switches)
	m.table(d.Steps, gateBudget)
	budget := gateBudget
	for i, r := range d.Confirmations {
		item := "**" + escapeMarkdown(r.Label) + "** " + escapeMarkdown(r.Text) + "\n"
		for _, command := range r.Lines {
			// Unlike a remark's lines it is never shortened, which could leave a quote open.
			item += "\n    " + document.Visible(command) + "\n"
		}
		if budget -= len(item); budget < 0 {
			m.paragraph("The page has the commands for the other " + document.Plural(len(d.Confirmations)-i, "step") + ".")
			break
		}
		m.blocks = append(m.blocks, item)
	}
	m.table(d.Series, resultsBudget)
	m.paragraph(d.Legend)
	m.remarks(d.Notes)
	return m.String()
}
