package sheet

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

// Dialect is how a sheet is spelled as text.
type Dialect struct {
	Separator rune
	// DecimalComma writes 1,5 for 1.5.
	DecimalComma bool
}

// WriteDelimited writes CSV, or TSV if the separator is a tab.
func WriteDelimited(out io.Writer, s Sheet, dialect Dialect) error {
	writer := csv.NewWriter(out)
	writer.Comma = dialect.Separator
	// RFC 4180 asks for CRLF. Tab-separated text is for pipes and pasting.
	writer.UseCRLF = writer.Comma != '\t'
	// Semicolons are meant for Excel, which reads UTF-8 only after this mark.
	if writer.Comma == ';' {
		if _, err := io.WriteString(out, "\uFEFF"); err != nil {
			return err
		}
	}
	// The writer remembers its first error.
	_ = writer.Write(document.Map(s.header, inert))
	s.rows(func(values ...value) {
		_ = writer.Write(document.Map(values, func(v value) string { return v.delimited(dialect.DecimalComma) }))
	})
	writer.Flush()
	return writer.Error()
}

func (v value) delimited(decimalComma bool) string {
	if !v.isNumber {
		return inert(v.text)
	}
	text := strconv.FormatFloat(v.number, 'f', -1, 64)
	if decimalComma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// inert keeps a spreadsheet from taking text for a formula. Text that starts
// with an apostrophe gets one too, so that removing it is never ambiguous.
func inert(text string) string {
	if text == "" {
		return ""
	}
	text = document.VisibleExcept(text, "\t\r\n")
	if !strings.ContainsAny(text[:1], "=+-@\t\r'") {
		return text
	}
	if _, err := strconv.ParseInt(text, 10, 64); err == nil && text[0] == '-' {
		return text
	}
	return "'" + text
}
