// Package render turns a report into what people read. It is a pure function of
// the report and computes no statistic.
//
// This package only chooses an output by [Format]. What there is to say is decided
// once, in package document. Package terminal draws that as text or Markdown, and
// package page as HTML with plots. Package sheet is for programs and spreadsheets,
// and rounds nothing. The outputs import document and never each other.
package render

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/page"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/sheet"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/terminal"
	"github.com/orchestrate/orchestrate/schema"
)

// Write renders a report that has been analysed.
func Write(w io.Writer, report *schema.Report, options Options) error {
	return buffered(w, func(out io.Writer) error { return write(out, document.NewIndex(report), options) })
}

// buffered remembers a write error, so the writers need not check each line.
func buffered(w io.Writer, write func(io.Writer) error) error {
	out := bufio.NewWriter(w)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}

// draw puts the outcome first in Markdown, and last in a terminal, where the eye lands.
func draw(w io.Writer, options Options, opening, outcome, rest []document.Block) error {
	if options.Format == Markdown {
		_, err := io.WriteString(w, terminal.Markdown(slices.Concat(opening, outcome, rest)))
		return err
	}
	return options.screen().Write(w, slices.Concat(opening, rest, outcome))
}

func drawReport(w io.Writer, x *document.Index, options Options, fits func(document.Table) bool) error {
	opening, body := document.Opening(x), document.Body(x, document.Medium{View: options.View, Details: options.Details, Fits: fits})
	if x.Gate != nil && options.Format == Markdown {
		return draw(w, options, document.Comment(x, append([]document.Block{document.AnswerOf(x).Block()}, body...)), nil, nil)
	}
	return draw(w, options, opening, document.Gate(x, options.Details), body)
}

func write(out io.Writer, x *document.Index, options Options) error {
	if options.View == document.Matrix && !x.FitsMatrix() {
		return errors.New(x.NoMatrix())
	}
	switch options.Format {
	case Table, "":
		return writeTable(out, x, options)
	case CSV, TSV, Samples:
		return sheet.WriteDelimited(out, chooseSheet(x, options), options.dialect())
	case XLSX:
		return sheet.WriteXLSX(out, x)
	case GoBench:
		return sheet.WriteGoBench(out, x)
	case HTML:
		return page.Write(out, x, options.History)
	case Markdown:
		return drawReport(out, x, options, terminal.FitsMarkdown)
	}
	return fmt.Errorf("unknown format %q", options.Format)
}

// writeTable puts the classic table below the usual one, or in its place if asked by view.
func writeTable(out io.Writer, x *document.Index, options Options) error {
	if options.View != document.Window {
		if err := drawReport(out, x, options, options.screen().Fits); err != nil || !x.WantsWindow(options.View) {
			return err
		}
		if _, err := io.WriteString(out, "\n"); err != nil {
			return err
		}
	}
	return sheet.WriteDelimited(out, sheet.Window(x), options.dialect())
}

func chooseSheet(x *document.Index, options Options) sheet.Sheet {
	switch {
	case options.Format == Samples:
		return sheet.Samples(x)
	case options.View == document.Matrix:
		return sheet.Matrix(x)
	case options.View == document.Window, options.Format == TSV && x.WantsWindow(options.View):
		return sheet.Window(x)
	}
	return sheet.Summary(x)
}

// Gate renders only the gate's decisions, as Markdown or else as a table.
func Gate(w io.Writer, report *schema.Report, options Options) error {
	x := document.NewIndex(report)
	if x.Gate != nil && options.Format == Markdown {
		return draw(w, options, document.Comment(x, nil), nil, nil)
	}
	return draw(w, options, nil, document.Gate(x, options.Details), nil)
}

// Describer says each of a gate's decisions in one line, with the figures and the words of the tables.
func Describer(report *schema.Report) func(schema.Decision) string {
	x := document.NewIndex(report)
	return func(d schema.Decision) string { return document.Visible(x.Ruling(d).String()) }
}

// History renders many reports over time.
func History(w io.Writer, h *history.History, options Options) error {
	switch d := document.OfHistory(h); options.Format {
	case CSV, TSV:
		return sheet.WriteDelimited(w, sheet.Steps(h), options.dialect())
	case HTML:
		return buffered(w, func(out io.Writer) error { return page.WriteHistory(out, h) })
	case Markdown:
		return draw(w, options, []document.Block{d.Block()}, d.Found(), d.Background())
	default:
		return draw(w, options, nil, append(d.Found(), d.Block()), d.Background())
	}
}

// Explain renders what the profiles of a report show.
func Explain(w io.Writer, report *schema.Report, cases []profile.Case, options Options) error {
	if options.Format != Table {
		return sheet.WriteDelimited(w, sheet.Functions(cases), options.dialect())
	}
	blocks := slices.Concat(document.Map(document.Explanations(document.NewIndex(report), cases), document.Explanation.Blocks)...)
	return options.screen().Write(w, append(blocks, document.Aside(document.ExplanationLegend)))
}

// Blame names, in a sentence, the function in which a contender differs from its baseline. It is empty without profiles of both.
func Blame(report *schema.Report, matches func(*schema.Result) bool) string {
	for _, contender := range document.Diffed(report) {
		if matches(contender.Result) {
			return document.Visible(document.Blame(contender))
		}
	}
	return ""
}

// Difference says a ratio of times and its interval as the tables do.
func Difference(ratio float64, interval *schema.Interval) string {
	w := document.WordingOf(schema.MeasureTime)
	return w.Difference(ratio, interval) + " " + w.Range(ratio, interval)
}
