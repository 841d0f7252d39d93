package formats

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// HeadBytes is how much of a file's beginning decides its format.
const HeadBytes = 64 << 10

// maxTitleLines is how far down a header row is looked for.
const maxTitleLines = 100

// Table reads a CSV file as a harness writes it or a spreadsheet saves it:
// columns are found by name, below any title, with any common separator.
type Table struct {
	reader *csv.Reader
	header
	row      []string
	decimals decimals
	err      error
}

type header struct {
	names     []string
	separator rune
	// linesAbove and bytesAbove measure what precedes the header row.
	linesAbove, bytesAbove int
}

// HasColumns reports whether a file that begins with head has such a header row.
func HasColumns(head []byte, columns ...string) bool {
	_, found := findHeader(head, columns)
	return found
}

func findHeader(head []byte, columns []string) (header, bool) {
	var h header
	for line := range bytes.Lines(head) {
		if strings.Contains(columnName(string(line)), columns[0]) {
			for _, h.separator = range ",;\t|" {
				h.names, _ = newCSVReader(bytes.NewReader(line), h.separator).Read()
				for i, name := range h.names {
					h.names[i] = columnName(name)
				}
				if !slices.ContainsFunc(columns, func(c string) bool { return !slices.Contains(h.names, c) }) {
					return h, true
				}
			}
		}
		if h.linesAbove++; h.linesAbove > maxTitleLines {
			break
		}
		h.bytesAbove += len(line)
	}
	return h, false
}

var wordSeparators = strings.NewReplacer(" ", "_", "\u00a0", "_", "-", "_")

func columnName(cell string) string {
	return wordSeparators.Replace(strings.ToLower(strings.TrimSpace(cell)))
}

func newCSVReader(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	reader.ReuseRecord = true
	return reader
}

// OpenTable finds the header row, which must have the given lower-case columns.
func OpenTable(r io.Reader, columns ...string) (*Table, error) {
	buffered := bufio.NewReaderSize(r, HeadBytes)
	head, _ := buffered.Peek(HeadBytes) // a read error comes again with the rows
	h, found := findHeader(head, columns)
	if !found {
		return nil, fmt.Errorf("the header row must name the columns %s", strings.Join(columns, ", "))
	}
	if _, err := buffered.Discard(h.bytesAbove); err != nil {
		return nil, err
	}
	table := &Table{reader: newCSVReader(buffered, h.separator), header: h}
	_, err := table.reader.Read()
	return table, err
}

// Column is the index of a column, or -1 if there is none. All cells of a
// missing column are empty.
func (t *Table) Column(name string) int {
	index := slices.Index(t.names, name)
	if index >= 0 && slices.Contains(t.names[index+1:], name) {
		t.Fail("two columns are named %s; remove one", name)
	}
	return index
}

// Next moves to the next row that is not empty. Check Err once it is false.
func (t *Table) Next() bool {
	for t.err == nil {
		if t.row, t.err = t.reader.Read(); t.err != nil {
			break
		}
		switch {
		case len(t.row) > len(t.names) && slices.ContainsFunc(t.row[len(t.names):], isFilled):
			t.Fail("the row has %d cells but the header has %d; put quotes around a cell that holds %q", len(t.row), len(t.names), t.separator)
		case slices.ContainsFunc(t.row, isFilled) && !t.repeatsHeader():
			return true
		}
	}
	return false
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func (t *Table) repeatsHeader() bool {
	return slices.EqualFunc(t.row, t.names, func(cell, name string) bool {
		return len(cell) == len(name) && columnName(cell) == name
	})
}

// Text is a cell of the current row, without the space around it.
func (t *Table) Text(column int) string {
	if column < 0 || column >= len(t.row) {
		return ""
	}
	text := strings.TrimSpace(t.row[column])
	if !utf8.ValidString(text) {
		t.Fail("%s is %q, which is not UTF-8; save the file as CSV UTF-8", t.names[column], text)
	}
	return text
}

// Fail ends the reading with an error at the current row. The first error stays.
func (t *Table) Fail(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("line %d: %s", t.line(), fmt.Sprintf(format, args...))
	}
}

func (t *Table) line() int {
	line, _ := t.reader.FieldPos(0)
	return t.linesAbove + line
}

// Err is what ended the reading, or nil after a whole and consistent file.
func (t *Table) Err() error {
	if errors.Is(t.err, io.EOF) {
		return t.decimals.check(t.separator)
	}
	if parse, ok := errors.AsType[*csv.ParseError](t.err); ok {
		return fmt.Errorf("line %d: %w; put the whole cell in quotes and double those inside it", t.linesAbove+parse.StartLine, parse.Err)
	}
	return t.err
}
