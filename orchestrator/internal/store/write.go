package store

import (
	"io"
	"os"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

// Write saves a report as WriteFile does, without holding its text in memory.
func Write(path string, report *schema.Report) error {
	return WriteFile(path, func(w io.Writer) error { return Encode(w, report) })
}

// WouldLose says whether saving a report would replace a file with one in which
// nothing was measured, as after an early Ctrl-C or a failure at start-up.
func WouldLose(path string, report *schema.Report) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0 && (report.Partial || len(report.Results) > 0) &&
		!slices.ContainsFunc(report.Results, func(r schema.Result) bool {
			return len(r.Processes) > 0 || r.Load != nil || r.Status == schema.StatusUnchanged && !report.Partial
		})
}

// Encode writes a report as indented JSON, with each column of numbers on one line.
func Encode(w io.Writer, report *schema.Report) error {
	if err := jsonstream.Write(&indenter{out: w}, report); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// indenter lays out compact JSON. The library's own indentation would give every
// sample a line, which triples the size of a report.
type indenter struct {
	out     io.Writer
	pending []byte
	depth   int
	// previous is the last byte outside a string.
	previous                     byte
	inString, escaped, inNumbers bool
}

func (in *indenter) Write(compact []byte) (int, error) {
	in.pending = in.pending[:0]
	for _, c := range compact {
		switch {
		case in.inNumbers:
			in.inNumbers = c != ']'
		case in.inString:
			in.inString = in.escaped || c != '"'
			in.escaped = !in.escaped && c == '\\'
		default:
			in.spaceBefore(c)
			in.inString, in.previous = c == '"', c
		}
		in.pending = append(in.pending, c)
	}
	if _, err := in.out.Write(in.pending); err != nil {
		return 0, err
	}
	return len(compact), nil
}

func (in *indenter) spaceBefore(c byte) {
	opened := in.previous == '{' || in.previous == '['
	closes := c == '}' || c == ']'
	switch {
	case opened && closes:
	case in.previous == '[' && (c == '-' || '0' <= c && c <= '9'):
		in.inNumbers = true
	case opened:
		in.newLine(+1)
	case closes:
		in.newLine(-1)
	case in.previous == ',':
		in.newLine(0)
	case in.previous == ':':
		in.pending = append(in.pending, ' ')
	}
}

func (in *indenter) newLine(deeper int) {
	in.depth += deeper
	in.pending = append(in.pending, '\n')
	for range in.depth {
		in.pending = append(in.pending, ' ', ' ')
	}
}
