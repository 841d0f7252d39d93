// Package render turns a report into what people read: a terminal table,
// Markdown, spreadsheets and a web page. It is a pure function of the report
// and computes no statistic.
//
// There are two families of output. A document (tables of rounded text, with
// footnotes) is drawn for a terminal, as Markdown or as HTML. A sheet (rows of
// unrounded values) is written as CSV, TSV or XLSX.
package render

import (
	"bufio"
	"fmt"
	"io"

	"github.com/orchestrate/orchestrate/schema"
)

// Write renders a report that has been analysed.
func Write(w io.Writer, report *schema.Report, options Options) error {
	// The buffer remembers a write error, so the writers need not check each line.
	out := bufio.NewWriter(w)
	if err := write(out, newIndex(report), options); err != nil {
		return err
	}
	return out.Flush()
}

func write(out *bufio.Writer, report *index, options Options) error {
	switch options.Format {
	case Table, "":
		return writeTerminal(out, report, options)
	case CSV, TSV, Samples:
		return writeDelimited(out, chooseSheet(report, options), options)
	case XLSX:
		return writeWorkbook(out, report, excelRows)
	case GoBench:
		return writeGoBench(out, report)
	case HTML:
		return writePage(out, report, options.Earlier)
	case Markdown:
		_, err := out.WriteString(markdownOf(report, options))
		return err
	}
	return fmt.Errorf("unknown format %q", options.Format)
}

// Gate renders only the gate's decisions, as Markdown or else as a table.
func Gate(w io.Writer, report *schema.Report, options Options) error {
	var d document
	d.addGate(report.Gate)
	if options.Format == Markdown {
		var m markdown
		m.gate(d)
		_, err := io.WriteString(w, m.String())
		return err
	}
	t := newTerminal(options)
	t.gate(d)
	return t.flush(w)
}
