package terminal

import (
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

const (
	gutter = "  "
	// leastTitleWidth is what a matrix keeps for names before it is split.
	leastTitleWidth = 24
)

// grid is a table prepared for a terminal: escaped, with each benchmark named once.
type grid struct {
	document.Table
	// lifted holds, by row, the titles that got a line of their own.
	lifted map[int]string
}

func newGrid(t document.Table) grid {
	g := grid{Table: t.Pruned(), lifted: map[int]string{}}
	for c := range g.Columns {
		g.Columns[c].Name = document.Visible(g.Columns[c].Name)
	}
	sections := slices.ContainsFunc(t.Rows, func(r document.Row) bool { return r.Heading != "" })
	for i, r := range g.Rows {
		for c := range r.Cells {
			r.Cells[c].Text = document.Visible(r.Cells[c].Text)
		}
		if t.Keys > 1 && i > 0 && t.Rows[i].Cells[0].Text == t.Rows[i-1].Cells[0].Text {
			r.Cells[0].Text = ""
		} else if sections {
			r.Cells[0].Text = gutter + r.Cells[0].Text
		}
	}
	return g
}

// markWidth is the room that follows a column's text for footnote marks.
func (g grid) markWidth(c int) int {
	widest := 0
	for _, r := range g.Rows {
		widest = max(widest, len(r.Cells[c].Marks))
	}
	if widest > 0 && g.Columns[c].Numeric {
		widest++
	}
	return widest
}

// columnWidth includes the gutter.
func (g grid) columnWidth(c int) int {
	widest := 0
	for _, r := range g.Rows {
		widest = max(widest, twwidth.Width(r.Cells[c].Text))
	}
	name, marks := twwidth.Width(g.Columns[c].Name), g.markWidth(c)
	if g.Columns[c].Numeric {
		name += marks
	}
	return max(widest+marks, name) + len(gutter)
}

func (g grid) width() int {
	total := -len(gutter)
	for c := range g.Columns {
		total += g.columnWidth(c)
	}
	return total
}

// fit loses nothing: it first gives titles their own line, then moves the last
// columns to a further table.
func (g grid) fit(width int) []grid {
	excess := g.width() - width
	if g.Empty() {
		return nil
	}
	if excess <= 0 {
		return []grid{g}
	}
	room := max(g.columnWidth(0)-len(gutter)-excess, leastTitleWidth)
	if g.Keys > 1 {
		room, g.Columns[0].Name = 0, ""
	}
	for i, r := range g.Rows {
		if twwidth.Width(r.Cells[0].Text) > room {
			g.lifted[i], r.Cells[0].Text = r.Cells[0].Text, ""
		}
	}
	keys, start := g.Keys+g.Labels, -len(gutter)
	for c := range keys {
		start += g.columnWidth(c)
	}
	var parts []grid
	for end := keys; end < len(g.Columns); {
		first := end
		for used := start; end < len(g.Columns) && (end == first || used+g.columnWidth(end) <= width); end++ {
			used += g.columnWidth(end)
		}
		parts = append(parts, grid{g.Keep(func(c int) bool { return c < keys || first <= c && c < end }), g.lifted})
	}
	return parts
}

// draw aligns the cells, then threads headings and gaps between the rows.
func (t Screen) draw(g grid) ([]string, error) {
	aligned, err := t.align(g)
	if err != nil {
		return nil, err
	}
	lines := append(t.prose(g.Title, document.Strong), aligned[0], t.paint(strings.Repeat("─", g.width()), document.Muted))
	for i, r := range g.Rows {
		if r.Gap && i > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, slices.Concat(t.prose(r.Heading, document.Strong), t.prose(g.lifted[i], ""), aligned[i+1:i+2])...)
	}
	return lines, nil
}

// align gives one line for the header and one for each row.
func (t Screen) align(g grid) ([]string, error) {
	texts := make([][]string, len(g.Rows)+1)
	alignments := make([]tw.Align, len(g.Columns))
	for c, col := range g.Columns {
		room := 0
		alignments[c] = tw.AlignLeft
		if col.Numeric {
			alignments[c], room = tw.AlignRight, g.markWidth(c)
		}
		texts[0] = append(texts[0], t.paint(col.Name, document.Strong)+strings.Repeat(" ", room)+gutter)
		for i, r := range g.Rows {
			marks := r.Cells[c].Marks
			if room > 0 {
				marks = " " + marks + strings.Repeat(" ", room-1-len(marks))
			}
			if r.Cells[c].Marks != "" {
				marks = t.paint(marks, document.Caution)
			}
			texts[i+1] = append(texts[i+1], t.paint(r.Cells[c].Text, r.Cells[c].Tone)+marks+gutter)
		}
	}
	var out strings.Builder
	writer := tablewriter.NewTable(&out,
		tablewriter.WithRendition(tw.Rendition{Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone}}),
		tablewriter.WithPadding(tw.PaddingNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithTrimLine(tw.Off),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithRowAlignmentConfig(tw.CellAlignment{PerColumn: alignments}),
	)
	if err := writer.Bulk(texts); err != nil {
		return nil, err
	}
	if err := writer.Render(); err != nil {
		return nil, err
	}
	return indented("", strings.Split(out.String(), "\n")), nil
}
