package render

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/sheet"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/terminal"
)

// Options choose what is rendered. The zero value gives a plain table.
type Options struct {
	Format Format
	View   View
	// Color allows ANSI colours in a table.
	Color bool
	// Width is the number of columns that a table may fill.
	Width int
	// Details adds the latency and resource tables and spells out every warning.
	Details bool
	// Separator replaces the one that a delimited format would use.
	Separator rune
	// DecimalComma writes 1,5 for 1.5 in delimited formats.
	DecimalComma bool
	// History, which ends in the report itself, gives the page a trend.
	History *history.History
}

func (o Options) screen() terminal.Screen { return terminal.Screen{Color: o.Color, Width: o.Width} }

func (o Options) dialect() sheet.Dialect {
	separator := ','
	switch {
	case o.Format != CSV && o.Format != Samples:
		separator = '\t'
	case o.DecimalComma:
		separator = ';'
	}
	return sheet.Dialect{Separator: cmp.Or(o.Separator, separator), DecimalComma: o.DecimalComma}
}

// Format is a kind of output.
type Format string

// The formats.
const (
	Table    Format = "table"
	CSV      Format = "csv"
	TSV      Format = "tsv"
	Markdown Format = "markdown"
	HTML     Format = "html"
	XLSX     Format = "xlsx"
	Samples  Format = "samples"
	GoBench  Format = "gobench"
)

// View is an arrangement of the results.
type View = document.View

// Auto picks the view that suits the report and the format.
const Auto = document.Auto

// ParseFormat reads a format's name, in any letter case.
func ParseFormat(name string) (Format, error) {
	return choose("format", name, Table, CSV, TSV, Markdown, HTML, XLSX, Samples, GoBench)
}

// ParseHistoryFormat is ParseFormat for the formats that History writes.
func ParseHistoryFormat(name string) (Format, error) {
	return choose("format", name, Table, CSV, TSV, Markdown, HTML)
}

// ParseExplainFormat is ParseFormat for the formats that Explain writes.
func ParseExplainFormat(name string) (Format, error) { return choose("format", name, Table, CSV, TSV) }

// ParseView reads a view's name, in any letter case.
func ParseView(name string) (View, error) {
	return choose("view", name, Auto, document.List, document.Matrix, document.Window)
}

func choose[T ~string](what, name string, choices ...T) (T, error) {
	if choice := T(strings.ToLower(name)); slices.Contains(choices, choice) {
		return choice, nil
	}
	names := document.Map(choices, func(choice T) string { return string(choice) })
	return "", fmt.Errorf("unknown %s %q; choose one of %s", what, name, strings.Join(names, ", "))
}

var extensions = map[string]Format{
	".txt": Table, ".csv": CSV, ".tsv": TSV, ".md": Markdown, ".markdown": Markdown,
	".html": HTML, ".htm": HTML, ".xlsx": XLSX, ".bench": GoBench,
}

// FormatOf gives the format that a file's extension stands for.
func FormatOf(path string) (Format, bool) {
	format, ok := extensions[strings.ToLower(filepath.Ext(path))]
	return format, ok
}
