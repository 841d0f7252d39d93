package document

import (
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// Tone is what a cell means to the reader. Colour only ever repeats what its
// text says. The values are the page's CSS classes.
type Tone string

const (
	Good    Tone = "good"
	Bad     Tone = "bad"
	Caution Tone = "caution"
	Muted   Tone = "muted"
	Strong  Tone = "strong"
)

// Table is rounded text, not yet escaped for any medium.
type Table struct {
	Title   string
	Columns []Column
	// Keys counts the first columns, which say what a row is about.
	Keys int
	// Labels counts the columns after those that a table in several parts repeats too.
	Labels int
	Rows   []Row
}

type Column struct {
	Name    string
	Numeric bool
}

type Row struct {
	// Heading starts a section of rows.
	Heading string
	// Gap sets the row apart from the one above.
	Gap bool
	// Total marks a row that sums up others.
	Total bool
	Cells []Cell
}

type Cell struct {
	Text string
	// Marks has the label of each footnote that applies, as in "a,c".
	Marks string
	Tone  Tone
	// The rest is for the page and the workbook. Order, unless 0, sorts the cell's column.
	Order float64
	// Below is a second line, and Anchor the section that the cell links to.
	Below, Anchor string
	// Result is the one whose figure this is.
	Result *schema.Result
}

func muted(text string) Cell { return Cell{Text: text, Tone: Muted} }

// NewTable takes the names of the columns. Those of figures start with ">".
func NewTable(title string, keys int, names ...string) Table {
	return Table{Title: title, Keys: keys, Columns: columns(names...)}
}

func columns(names ...string) []Column {
	out := make([]Column, len(names))
	for i, name := range names {
		out[i].Name, out[i].Numeric = strings.CutPrefix(name, ">")
	}
	return out
}

// Cells takes cells and plain texts.
func Cells(contents ...any) []Cell {
	out := make([]Cell, len(contents))
	for i, content := range contents {
		if text, plain := content.(string); plain {
			content = Cell{Text: text}
		}
		out[i] = content.(Cell)
	}
	return out
}

// Add appends a row of Cells, which is empty after the last that is given.
func (t *Table) Add(contents ...any) *Row {
	t.Rows = append(t.Rows, Row{Cells: append(Cells(contents...), make([]Cell, len(t.Columns)-len(contents))...)})
	return &t.Rows[len(t.Rows)-1]
}

// Keep copies the table, with the columns that are wanted.
func (t Table) Keep(wanted func(column int) bool) Table {
	out := t
	out.Columns, out.Rows = nil, slices.Clone(t.Rows)
	for i := range out.Rows {
		out.Rows[i].Cells = nil
	}
	for c, column := range t.Columns {
		if !wanted(c) {
			continue
		}
		out.Columns = append(out.Columns, column)
		for i, r := range t.Rows {
			out.Rows[i].Cells = append(out.Rows[i].Cells, r.Cells[c])
		}
	}
	return out
}

// Pruned drops the columns in which nothing is known.
func (t Table) Pruned() Table {
	return t.Keep(func(c int) bool {
		return c < t.Keys || slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Cells[c].Text != "" || r.Cells[c].Marks != "" })
	})
}

func (t Table) Empty() bool { return len(t.Rows) == 0 || len(t.Columns) <= t.Keys }

// Titled gives the table another title.
func (t Table) Titled(title string) Table {
	t.Title = title
	return t
}

// WithoutTitles drops the first column, which a section's heading replaces.
func (t Table) WithoutTitles() Table {
	t.Keys--
	return t.Keep(func(c int) bool { return c > 0 })
}
