package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

const leastWidth = 40

var separators = map[string]rune{"comma": ',', ",": ',', "semicolon": ';', ";": ';', "tab": '\t', "\t": '\t', `\t`: '\t'}

// outputFlags shape tables and exports. They are checked as they are parsed, so
// that a mistake costs no measuring.
func outputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{
			Name: "view", Value: string(render.Auto), Usage: "arrange results as `VIEW`: list, matrix (runtimes across), window or auto",
			Action: func(_ *cli.Context, name string) error {
				_, err := render.ParseView(name)
				return err
			},
		},
		&cli.BoolFlag{Name: "details", Usage: "add percentiles, latency, cold start and resources, and spell out every warning"},
		&cli.IntFlag{
			Name: "width", Usage: "fit tables into `N` columns", DefaultText: "the terminal's, else $COLUMNS or 120",
			Action: func(_ *cli.Context, width int) error {
				if width < leastWidth {
					return fmt.Errorf("--width %d is too narrow; give at least %d", width, leastWidth)
				}
				return nil
			},
		},
		&cli.StringFlag{
			Name: "separator", Usage: "separate CSV fields by `NAME`: comma, semicolon or tab",
			Action: func(_ *cli.Context, name string) error {
				if separators[strings.ToLower(name)] == 0 {
					return fmt.Errorf("unknown separator %q; choose one of comma, semicolon, tab", name)
				}
				return nil
			},
		},
		&cli.BoolFlag{
			Name: "decimal-comma", Usage: "write 1,5 for 1.5 in CSV and TSV; CSV then uses semicolons",
			Action: func(c *cli.Context, on bool) error {
				if on && separators[strings.ToLower(c.String("separator"))] == ',' {
					return errors.New("--decimal-comma needs a semicolon or tab as --separator")
				}
				return nil
			},
		},
	}
}

// formatFlags are those that formatOf and emit read.
func formatFlags(formats string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "format", Usage: "write `FORMAT`" + formats, DefaultText: "by the extension of --output, else table"},
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE` instead of standard output", TakesFile: true},
	}
}

// formatOf goes by --format, or else by the name of --output, which may end in these extensions.
func formatOf(c *cli.Context, parse func(string) (render.Format, error), extensions string) (render.Format, error) {
	if c.IsSet("format") || !c.IsSet("output") {
		format, err := parse(cmp.Or(c.String("format"), string(render.Table)))
		if _, onTerminal := terminalOf(c.App.Writer); format == render.XLSX && onTerminal && !c.IsSet("output") {
			err = errors.New("a workbook is not text; add --output results.xlsx")
		}
		return format, err
	}
	named, _ := render.FormatOf(c.String("output"))
	format, err := parse(string(named))
	if err != nil {
		return "", fmt.Errorf("the name %q does not tell the format; add --format, or end it in %s", c.String("output"), extensions)
	}
	return format, nil
}

func reportFormat(c *cli.Context) (render.Format, error) {
	return formatOf(c, render.ParseFormat, ".csv, .tsv, .md, .html, .xlsx or .txt")
}

// emit writes to --output if that is given, and else to standard output.
func emit(c *cli.Context, format render.Format, write func(io.Writer, render.Options) error) error {
	switch {
	case c.IsSet("output"):
		return store.WriteFile(c.String("output"), func(w io.Writer) error { return write(w, outputOptions(c, format)) })
	case format == render.Table:
		return write(c.App.Writer, tableOptions(c))
	}
	return write(c.App.Writer, outputOptions(c, format))
}

// outputOptions works for a command without outputFlags too.
func outputOptions(c *cli.Context, format render.Format) render.Options {
	return render.Options{
		Format:       format,
		View:         render.View(strings.ToLower(c.String("view"))),
		Details:      c.Bool("details"),
		Width:        c.Int("width"),
		Separator:    separators[strings.ToLower(c.String("separator"))],
		DecimalComma: c.Bool("decimal-comma"),
	}
}

// tableOptions are for a table on standard output, with a terminal's width and colours.
func tableOptions(c *cli.Context) render.Options {
	options := outputOptions(c, render.Table)
	width, _ := strconv.Atoi(os.Getenv("COLUMNS"))
	if terminal, ok := terminalOf(c.App.Writer); ok {
		options.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		width, _, _ = term.GetSize(terminal)
	}
	if width > 0 && options.Width == 0 {
		options.Width = max(width, leastWidth)
	}
	return options
}

func terminalOf(w io.Writer) (descriptor int, ok bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// printReport writes the table to standard output.
func printReport(c *cli.Context, report *schema.Report) error {
	return render.Write(c.App.Writer, report, tableOptions(c))
}

// exportReport replaces the file at path, or leaves it as it was.
func exportReport(path string, report *schema.Report, options render.Options) error {
	return store.WriteFile(path, func(w io.Writer) error { return render.Write(w, report, options) })
}

// checkNotReplaced refuses a flag whose file is one of others under any name,
// whether or not it exists yet. A device or a pipe loses nothing by being written.
func checkNotReplaced(c *cli.Context, flag string, others []string) error {
	path := c.String(flag)
	target, err := os.Stat(path)
	if path == "" || err == nil && !target.Mode().IsRegular() {
		return nil
	}
	for _, other := range others {
		if info, _ := os.Stat(other); filepath.Clean(other) == filepath.Clean(path) || os.SameFile(info, target) {
			return fmt.Errorf("--%s would replace %s, which this command needs; name another file", flag, other)
		}
	}
	return nil
}
