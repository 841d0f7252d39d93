package sheet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// mostBars keeps the chart readable. Its title says when there are more.
const mostBars = 20

// bars are what the first sheet's chart draws.
type bars struct {
	title string
	// format is a spreadsheet's number format for the values.
	format string
	bars   []bar
}

type bar struct {
	name  string
	value float64
}

// barsOf draws what the answer speaks of: a ranking, else changes or speed-ups, else the figures themselves.
func barsOf(x *document.Index) bars {
	for _, draw := range []func(*document.Index) bars{rankingBars, changeBars, speedUpBars, figureBars} {
		b := draw(x)
		if len(b.bars) > mostBars {
			b.title, b.bars = fmt.Sprintf("%s (the first %d of %d)", b.title, mostBars, len(b.bars)), b.bars[:mostBars]
		}
		if len(b.bars) > 0 {
			return b
		}
	}
	return bars{}
}

func rankingBars(x *document.Index) bars {
	b := bars{title: document.Capital(x.Wording.Noun) + " as a multiple of the first's; shorter is better", format: `0.00"×"`}
	b.bars = document.Map(document.Ranks(x), func(e document.Entry) bar { return bar{document.Join(", ", e.Title.Text, e.Group), e.Ratio} })
	return b
}

func changeBars(x *document.Index) bars {
	b := bars{title: "New " + x.Wording.Noun + " as a multiple of the old, worst first; shorter is better", format: `0.00"×"`}
	for r := range x.Contenders {
		if d := x.DifferenceOf(r); x.IsChange() && d.Ratio > 0 {
			b.bars = append(b.bars, bar{x.Subject(r) + ": " + d.Word().Text, d.Ratio})
		}
	}
	slices.SortStableFunc(b.bars, func(a, b bar) int { return cmp.Compare(b.value, a.value) })
	return b
}

func speedUpBars(x *document.Index) bars {
	b := bars{title: "Speed-up over the fewest threads; longer is better", format: `0.00"×"`}
	for _, s := range document.ThreadScaling(x) {
		for _, p := range s.Points {
			if p.Withheld == "" {
				b.bars = append(b.bars, bar{s.Benchmark.Title + " on " + s.Name + ", " + document.Plural(p.Threads, "thread"), p.SpeedUp})
			}
		}
	}
	return b
}

func figureBars(x *document.Index) bars {
	// Three digits are about as many as an interval supports.
	b, largest := bars{format: "[<1]0.0##;[<100]0.0#;#,##0"}, 0.0
	for r := range x.Contenders {
		if f := document.FigureOf(r, x.Metric); f != nil {
			b.bars, largest = append(b.bars, bar{x.Subject(r), f.Value}), max(largest, f.Value)
		}
	}
	unit := "bytes"
	if x.Wording.IsRate() {
		unit = "responses a second"
	} else if x.Wording.Measure == schema.MeasureAllocs {
		unit = "allocations"
	} else if !x.Wording.InBytes() && largest > 0 {
		var scaled float64
		scaled, unit = document.InTimeUnit(largest)
		for i := range b.bars {
			b.bars[i].value *= scaled / largest
		}
	}
	b.title = document.Capital(x.Wording.Quantity()) + ", in " + unit
	return b
}

// rows is the room that the chart takes, with a free row above it.
func (b bars) rows() int {
	if len(b.bars) == 0 {
		return 0
	}
	return 6 + 2*len(b.bars)
}

// chart writes the bars' numbers here, and draws them at the row that was reserved.
func (l *layout) chart(b bars, row int) {
	if len(b.bars) == 0 {
		return
	}
	l.gap()
	l.paragraph("The chart's numbers", look{size: 13, bold: true})
	title := l.row
	l.paragraph(b.title, look{tone: document.Muted})
	first := l.row
	numbers, err := l.book.NewStyle(&excelize.Style{CustomNumFmt: &b.format, Alignment: &excelize.Alignment{Vertical: "top"}, Border: rule})
	l.check(err)
	for _, bar := range b.bars {
		cell := l.at(1, l.row)
		l.check(l.book.SetCellValue(l.sheet, cell, number(bar.value).typed()))
		l.check(l.book.SetCellStyle(l.sheet, cell, cell, numbers))
		l.tableRow(document.Table{Columns: []document.Column{{}}}, document.Row{Cells: document.Cells(bar.name)})
	}
	column := func(name string) string { return fmt.Sprintf("%s!$%s$%d:$%[2]s$%[4]d", l.sheet, name, first, l.row-1) }
	// These are what excelize reckons with when it turns a size into anchors.
	const pixelsPerCharacter, pixelsPerRow = 8, 18
	format := excelize.ChartNumFmt{CustomNumFmt: b.format}
	l.check(l.book.AddChart(l.sheet, l.at(0, row), &excelize.Chart{
		Type: excelize.Bar, VaryColors: new(false), GapWidth: new(uint(60)), Legend: excelize.ChartLegend{Position: "none"},
		Title: excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: b.title, Font: look{bold: true}.font()}}},
		Series: []excelize.ChartSeries{{
			Name: fmt.Sprintf("%s!$A$%d", l.sheet, title), Categories: column("A"), Values: column("B"),
			Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"0072B2"}},
		}},
		Dimension: excelize.ChartDimension{Width: (textWidth - 2) * pixelsPerCharacter, Height: uint(b.rows()-1) * pixelsPerRow},
		PlotArea:  excelize.ChartPlotArea{ShowVal: true, NumFmt: format},
		XAxis:     excelize.ChartAxis{ReverseOrder: true, Font: *look{size: 10}.font()},
		// Every bar has its number, and from zero its length is true.
		YAxis: excelize.ChartAxis{None: true, Minimum: new(0.0)},
	}))
}
