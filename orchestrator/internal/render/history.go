package render

import (
	"bufio"
	"io"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/page"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/sheet"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/terminal"
)

// ParseHistoryFormat is ParseFormat for the formats that History writes.
func ParseHistoryFormat(name string) (Format, error) {
	return choose("format", name, Table, CSV, TSV, Markdown, HTML)
}

// History renders many reports over time.
func History(w io.Writer, h *history.History, options Options) error {
	out := bufio.NewWriter(w)
	var err error
	switch options.Format {
	case CSV, TSV:
		err = sheet.WriteDelimited(out, sheet.Steps(h), options.dialect())
	case HTML:
		err = page.WriteHistory(out, h)
	case Markdown:
		_, err = out.WriteString(terminal.MarkdownHistory(document.OfHistory(h)))
	default:
		err = terminal.WriteHistory(out, document.OfHistory(h), options.text())
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
