package sheet

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

type workbook struct {
	*excelize.File
	headerStyle int
	mostRows    int
}

// WriteXLSX writes a workbook with the answer, the matrix, the summary, the samples and the environment.
func WriteXLSX(w io.Writer, x *document.Index) error {
	if err := document.CheckWidth("the workbook", len(x.RuntimeNames)); err != nil {
		return err
	}
	return writeWorkbook(w, x, excelize.TotalRows)
}

// writeWorkbook puts at most mostRows on a sheet, header included.
func writeWorkbook(w io.Writer, x *document.Index, mostRows int) (err error) {
	book := workbook{File: excelize.NewFile(), mostRows: mostRows}
	defer func() { err = errors.Join(err, book.Close()) }()
	if book.headerStyle, err = book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}}); err != nil {
		return err
	}
	if err := errors.Join(
		book.SetSheetName(book.GetSheetName(0), answerSheet),
		book.fillAnswer(x),
		book.fill("matrix", Matrix(x)),
		book.fill("summary", Summary(x)),
		book.fill("samples", Samples(x)),
		book.fill("environment", environmentSheet(x)),
	); err != nil {
		return err
	}
	return book.Write(w)
}

// fill continues on "NAME 2" and so on when a sheet is full.
func (b workbook) fill(name string, s Sheet) error {
	stream, err := b.start(name, s.header)
	rows, parts := 1, 1
	s.rows(func(values ...value) {
		if err == nil && rows == b.mostRows {
			if rows, parts, err = 1, parts+1, stream.Flush(); err == nil {
				stream, err = b.start(fmt.Sprintf("%s %d", name, parts), s.header)
			}
		}
		if rows++; err == nil {
			err = stream.SetRow("A"+strconv.Itoa(rows), document.Map(values, value.typed))
		}
	})
	if err != nil {
		return err
	}
	return stream.Flush()
}

func (b workbook) start(name string, header []string) (*excelize.StreamWriter, error) {
	if _, err := b.NewSheet(name); err != nil {
		return nil, err
	}
	stream, err := b.NewStreamWriter(name)
	if err != nil {
		return nil, err
	}
	titles := make([]any, len(header))
	for i, title := range header {
		titles[i] = textValue(title).typed()
		if err := stream.SetColWidth(i+1, i+1, columnWidth(title)); err != nil {
			return nil, err
		}
	}
	return stream, errors.Join(
		stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		stream.SetRow("A1", titles, excelize.RowOpts{StyleID: b.headerStyle}),
	)
}

// columnWidth is in characters.
func columnWidth(title string) float64 {
	if title == "benchmark" || title == "name" {
		return 30
	}
	return float64(min(max(len(title)+3, 12), 40))
}

// Spreadsheets read _x0041_ as the letter A, unless its first underscore is itself spelled that way.
var codedLetter = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

// uncoded is for SetCellStr. For rich text and streams excelize does this itself.
func uncoded(text string) string { return codedLetter.ReplaceAllString(text, "_x005F_$1") }

// typed needs no apostrophe: a cell of text is never read as a formula.
func (v value) typed() any {
	switch {
	case v.isNumber:
		return v.number
	case v.text == "":
		return nil
	}
	return document.VisibleExcept(v.text, "\t\n")
}
