package render

import "slices"

// tone is what a cell means to the reader. Colour only ever repeats what its
// text says. The values are the page's CSS classes.
type tone string

const (
	good    tone = "good"
	bad     tone = "bad"
	caution tone = "caution"
	muted   tone = "muted"
	strong  tone = "strong"
)

// table is rounded text, not yet escaped for any medium.
type table struct {
	Title   string
	Columns []column
	// Keys counts the first columns, which say what a row is about.
	Keys int
	Rows []row
}

type column struct {
	Name    string
	Numeric bool
}

type row struct {
	// Heading starts a section of rows.
	Heading string
	// Gap sets the row apart from the one above.
	Gap bool
	// Total marks a row that sums up others.
	Total bool
	Cells []cell
}

type cell struct {
	Text string
	// Marks has a letter for each footnote that applies.
	Marks string
	Tone  tone
	// The rest is for the page alone. Order, unless 0, sorts the cell's column.
	Order float64
	// Below is a second line, and Anchor the section that the cell links to.
	Below, Anchor string
}

func left(name string) column  { return column{Name: name} }
func right(name string) column { return column{Name: name, Numeric: true} }

func cells(texts ...string) []cell {
	out := make([]cell, len(texts))
	for i, text := range texts {
		out[i].Text = text
	}
	return out
}

// pick keeps the given columns.
func (t table) pick(columns []int) table {
	out := table{Title: t.Title, Keys: t.Keys, Rows: slices.Clone(t.Rows)}
	for _, c := range columns {
		out.Columns = append(out.Columns, t.Columns[c])
	}
	for i, r := range t.Rows {
		out.Rows[i].Cells = make([]cell, len(columns))
		for j, c := range columns {
			out.Rows[i].Cells[j] = r.Cells[c]
		}
	}
	return out
}

// pruned drops the columns in which nothing is known.
func (t table) pruned() table {
	var kept []int
	for c := range t.Columns {
		filled := func(r row) bool { return r.Cells[c].Text != "" || r.Cells[c].Marks != "" }
		if c < t.Keys || slices.ContainsFunc(t.Rows, filled) {
			kept = append(kept, c)
		}
	}
	return t.pick(kept)
}

func (t table) empty() bool { return len(t.Rows) == 0 || len(t.Columns) <= t.Keys }

// repeats is true when a row is about the same benchmark as the one above.
func (t table) repeats(i int) bool {
	return t.Keys > 1 && i > 0 && t.Rows[i].Cells[0].Text == t.Rows[i-1].Cells[0].Text
}
