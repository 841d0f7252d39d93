package render

import (
	"bufio"
	"errors"
	"io"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/sheet"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/terminal"
	"github.com/orchestrate/orchestrate/schema"
)

// ParseExplainFormat is ParseFormat for the formats that Explain writes.
func ParseExplainFormat(name string) (Format, error) { return choose("format", name, Table, CSV, TSV) }

// Explain renders what the profiles of a report show.
func Explain(w io.Writer, report *schema.Report, cases []profile.Case, options Options) error {
	out := bufio.NewWriter(w)
	if options.Format == Table {
		return errors.Join(terminal.WriteExplanations(out, document.Explanations(report, cases), options.text()), out.Flush())
	}
	return errors.Join(sheet.WriteDelimited(out, sheet.Functions(cases), options.dialect()), out.Flush())
}

// Blame names, in a sentence, the function in which a contender differs from its baseline. It is empty without profiles of both.
func Blame(report *schema.Report, matches func(*schema.Result) bool) string {
	for _, c := range profile.Explain(report) {
		for _, contender := range c.Contenders {
			if contender.Diff != nil && matches(contender.Result) {
				return document.Visible(document.Blame(contender))
			}
		}
	}
	return ""
}
