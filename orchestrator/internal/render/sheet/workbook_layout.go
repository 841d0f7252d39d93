package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// Widths are in characters of the usual size, and heights in points.
const (
	nameWidth, figureWidth = 36, 24
	// textColumns is how many a paragraph or the chart spans.
	textColumns = 5
	textWidth   = nameWidth + (textColumns-1)*figureWidth
	usualSize   = 11
	usualHeight = 15
)

// A reader needs no more than these, and excelize's cost for styled and merged cells grows with their square.
const mostTableRows, mostRemarks = 100, 300

// toneColours are those of the page on white.
var toneColours = map[document.Tone]string{document.Good: "0A62B3", document.Bad: "B3440A", document.Caution: "7D6200", document.Muted: "5C6673"}

var rule = []excelize.Border{{Type: "bottom", Color: "D0D5DC", Style: 1}}

// look is the style of a cell.
type look struct {
	size                                 float64
	tone                                 document.Tone
	bold, right, indented, ruled, shaded bool
}

// layout fills a sheet from the top down. It keeps its errors for finish.
type layout struct {
	book  *excelize.File
	sheet string
	// row is the next one that is free, and columns the most that a row has had.
	row, columns  int
	styles        map[look]int
	errs          []error
	harnessFigure func(*schema.Result) string
}

func newLayout(book *excelize.File, sheet string) *layout {
	l := &layout{book: book, sheet: sheet, row: 1, columns: textColumns, styles: map[look]int{}}
	// The chart is anchored to cells, so they need their widths before it is placed.
	l.check(book.SetSheetProps(sheet, &excelize.SheetPropsOptions{
		DefaultColWidth: new(float64(figureWidth)), DefaultRowHeight: new(float64(usualHeight)), CustomHeight: new(true), FitToPage: new(true),
	}))
	l.check(book.SetColWidth(sheet, "A", "A", nameWidth))
	return l
}

func (l *layout) check(err error) {
	if err != nil {
		l.errs = append(l.errs, err)
	}
}

// at counts columns from 0.
func (l *layout) at(column, row int) string {
	name, err := excelize.CoordinatesToCellName(column+1, row)
	l.check(err)
	return name
}

func (k look) font() *excelize.Font {
	return &excelize.Font{Family: "Calibri", Size: cmp.Or(k.size, usualSize), Bold: k.bold || k.tone == document.Strong, Color: cmp.Or(toneColours[k.tone], "1B2027")}
}

func (l *layout) dress(cell string, k look) {
	if _, known := l.styles[k]; !known {
		style := &excelize.Style{Font: k.font(), Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}}
		if k.right {
			style.Alignment.Horizontal = "right"
		}
		if k.indented {
			style.Alignment.Horizontal, style.Alignment.Indent = "left", 1
		}
		if k.ruled {
			style.Border = rule
		}
		if k.shaded {
			style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"ECEFF3"}}
		}
		var err error
		l.styles[k], err = l.book.NewStyle(style)
		l.check(err)
	}
	l.check(l.book.SetCellStyle(l.sheet, cell, cell, l.styles[k]))
}

// advance sets the row's height, which no spreadsheet works out for merged cells.
func (l *layout) advance(lines int, size float64) {
	l.check(l.book.SetRowHeight(l.sheet, l.row, min(float64(lines)*size*usualHeight/usualSize+3, excelize.MaxRowHeight)))
	l.row++
}

func linesOf(text string, width float64) (lines int) {
	for line := range strings.SplitSeq(text, "\n") {
		lines += max(int(math.Ceil(float64(utf8.RuneCountInString(line))/width)), 1)
	}
	return lines
}

func (l *layout) gap() { l.row++ }

// reserve gives the first of some empty rows.
func (l *layout) reserve(rows int) int {
	l.row += rows
	return l.row - rows + 1
}

func (l *layout) paragraph(text string, k look) {
	if text == "" {
		return
	}
	text, size := document.VisibleExcept(text, "\n"), cmp.Or(k.size, usualSize)
	first, width := l.at(0, l.row), textWidth*usualSize/size
	if k.bold {
		width *= 0.9
	}
	l.check(l.book.SetCellStr(l.sheet, first, uncoded(text)))
	l.check(l.book.MergeCell(l.sheet, first, l.at(textColumns-1, l.row)))
	l.dress(first, k)
	l.advance(linesOf(text, width), size)
}

func (l *layout) blocks(blocks []document.Block) {
	for _, b := range blocks {
		for _, paragraph := range b.Text {
			l.paragraph(paragraph.Text, look{tone: paragraph.Tone})
		}
		l.remarks(slices.Concat(b.Remarks, b.Footnotes))
		l.table(b.Table)
	}
}

func (l *layout) remarks(all []document.Remark) {
	for i, r := range all {
		if i >= mostRemarks && r.Label != "all" {
			continue
		}
		l.paragraph(document.Join("\n", r.Label+"  "+r.Text, strings.Join(r.Lines, "\n"), r.Command), look{tone: r.Tone})
	}
	if len(all) > mostRemarks {
		l.paragraph(fmt.Sprintf("Not all %d notes are here; the page and orchestrate report --details have them.", len(all)), look{tone: document.Caution})
	}
}

func (l *layout) table(t document.Table) {
	if t.Empty() {
		return
	}
	l.gap()
	l.paragraph(t.Title, look{size: 13, bold: true})
	header := document.Map(t.Columns, func(c document.Column) document.Cell { return document.Cell{Text: c.Name, Tone: document.Strong} })
	l.tableRow(t, document.Row{Total: true, Cells: header})
	// The end of a table holds its means.
	const lastRows = 5
	for i, r := range t.Rows {
		if cut := len(t.Rows) - mostTableRows; cut > 0 && i >= mostTableRows-lastRows && i < len(t.Rows)-lastRows {
			if i == mostTableRows-lastRows {
				l.paragraph("Left out here: "+document.Plural(cut, "row")+". The sheet summary has every result.", look{tone: document.Caution})
			}
			continue
		}
		l.paragraph(r.Heading, look{bold: true})
		l.tableRow(t, r)
	}
	l.columns = max(l.columns, len(t.Columns))
}

func (l *layout) tableRow(t document.Table, r document.Row) {
	lines := 1
	for i, c := range r.Cells {
		cell, k, width := l.at(i, l.row), look{tone: c.Tone, right: t.Columns[i].Numeric, indented: i > 0 && !t.Columns[i].Numeric, ruled: true, shaded: r.Total}, float64(figureWidth)
		if i == 0 {
			width = nameWidth
		}
		text, below := document.Visible(c.Text), document.VisibleExcept(document.Join("\n", c.Below, l.harnessFigure(c.Result)), "\n")
		if c.Marks != "" {
			text = document.Join(" ", text, "("+c.Marks+")")
		}
		if below != "" {
			l.check(l.book.SetCellRichText(l.sheet, cell, []excelize.RichTextRun{{Text: text, Font: k.font()}, {Text: "\n" + below, Font: look{size: 9, tone: document.Muted}.font()}}))
			lines = max(lines, linesOf(text, width-2)+linesOf(below, width*1.2))
		} else if text != "" {
			l.check(l.book.SetCellStr(l.sheet, cell, uncoded(text)))
			lines = max(lines, linesOf(text, width-2))
		}
		l.dress(cell, k)
	}
	l.advance(lines, usualSize)
}

// finish makes the sheet look like a page, and print one page wide.
func (l *layout) finish() error {
	orientation := "portrait"
	if l.columns > textColumns {
		orientation = "landscape"
	}
	l.check(l.book.SetSheetView(l.sheet, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	l.check(l.book.SetPageLayout(l.sheet, &excelize.PageLayoutOptions{Orientation: &orientation, FitToWidth: new(1), FitToHeight: new(0)}))
	return errors.Join(l.errs...)
}
