package render

import (
	"bufio"
	"encoding/csv"
	"strconv"
	"strings"
)

func writeDelimited(out *bufio.Writer, s sheet, options Options) error {
	writer := csv.NewWriter(out)
	writer.Comma = separator(options)
	// RFC 4180 asks for CRLF. Tab-separated text is for pipes and pasting.
	writer.UseCRLF = writer.Comma != '\t'
	// Semicolons are meant for Excel, which reads UTF-8 only after this mark.
	if writer.Comma == ';' {
		if _, err := out.WriteRune('\uFEFF'); err != nil {
			return err
		}
	}
	record := make([]string, len(s.header))
	for i, name := range s.header {
		record[i] = inert(name)
	}
	if err := writer.Write(record); err != nil {
		return err
	}
	for values := range s.rows {
		for i, v := range values {
			record[i] = v.delimited(options.DecimalComma)
		}
		if err := writer.Write(record); err != nil {
			return err
		}
	}
	writer.Flush()
	return writer.Error()
}

func separator(options Options) rune {
	switch {
	case options.Separator != 0:
		return options.Separator
	case options.Format != CSV && options.Format != Samples:
		return '\t'
	case options.DecimalComma:
		return ';'
	}
	return ','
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
	text = visibleExcept(text, "\t\r\n")
	if !strings.ContainsAny(text[:1], "=+-@\t\r'") {
		return text
	}
	if _, err := strconv.ParseInt(text, 10, 64); err == nil && text[0] == '-' {
		return text
	}
	return "'" + text
}
