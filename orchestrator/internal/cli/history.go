package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

func historyCommand() *cli.Command {
	layout := slices.DeleteFunc(outputFlags(), func(flag cli.Flag) bool { return flag.Names()[0] == "view" || flag.Names()[0] == "details" })
	return &cli.Command{
		Name:      "history",
		Usage:     "show each benchmark over many reports, and find the steps in its time",
		ArgsUsage: "FOLDER|REPORT...",
		Description: `REPORT is a saved report or any file that import reads. Each step comes with its
commits, its size and the bisect command that would confirm it. A change of machine
or runtime version is shown as that. As CSV, there is one row for each step.

Examples:
   orchestrate history reports
   orchestrate history reports --filter json --output history.html`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "format", Usage: "write `FORMAT`: table, csv, tsv, markdown or html", DefaultText: "by the extension of --output, else table"},
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE` instead of standard output", TakesFile: true},
			&cli.StringSliceFlag{Name: "runtime", Usage: "show only the runtime `NAME`, with its variants (repeatable)"},
			&cli.StringFlag{Name: "filter", Usage: "show only the benchmarks whose name, params or whole group match `REGEX`"},
			excludeFlag(),
		}, layout...),
		Action: showHistory,
	}
}

func showHistory(c *cli.Context) error {
	format, err := historyFormat(c)
	if err != nil {
		return err
	}
	h, err := readHistory(c)
	if err != nil {
		return err
	}
	if format == render.CSV || format == render.TSV {
		// These have no room for notes.
		for _, reason := range h.LeftOut {
			printError(c.App.ErrWriter, errors.New("left out "+reason))
		}
	}
	switch {
	case c.IsSet("output"):
		if err := checkNotReplaced(c, "output", h.Paths); err != nil {
			return err
		}
		return store.WriteFile(c.String("output"), func(w io.Writer) error { return render.History(w, h, outputOptions(c, format)) })
	case format == render.Table:
		return render.History(c.App.Writer, h, tableOptions(c))
	}
	return render.History(c.App.Writer, h, outputOptions(c, format))
}

func historyFormat(c *cli.Context) (render.Format, error) {
	if c.IsSet("format") {
		return render.ParseHistoryFormat(c.String("format"))
	}
	if !c.IsSet("output") {
		return render.Table, nil
	}
	named, _ := render.FormatOf(c.String("output"))
	format, err := render.ParseHistoryFormat(string(named))
	if err != nil {
		return "", fmt.Errorf("the name %q does not tell a format of history; add --format, or end it in .html, .md, .csv, .tsv or .txt", c.String("output"))
	}
	return format, nil
}

func readHistory(c *cli.Context) (*history.History, error) {
	if c.NArg() == 0 {
		return nil, errors.New("name a folder of reports, or the reports, as in: orchestrate history reports")
	}
	filter, err := suite.NewFilter(c.String("filter"), c.String("exclude"))
	if err != nil {
		return nil, err
	}
	runtimes := c.StringSlice("runtime")
	builder := history.Builder{Keep: func(r *schema.Result, table *labels.Table) bool {
		return filter.Selects(r.Benchmark, r.Params, r.Group) &&
			(len(runtimes) == 0 || slices.ContainsFunc(runtimes, func(name string) bool { return table.Names(name, r.Runtime) }))
	}}
	h, err := builder.Read(c.Context, c.Args().Slice(), loadReport)
	switch {
	case err != nil:
		return nil, err
	case len(h.Reports) == 0 && len(h.LeftOut) > 0:
		return nil, fmt.Errorf("no file there holds results:%s", indented(h.LeftOut))
	case len(h.Reports) == 0:
		return nil, fmt.Errorf("there is no report in %s; save one there with orchestrate run --output", c.Args().First())
	case len(h.Series) == 0 && (!filter.All() || c.IsSet("runtime")):
		return nil, errors.New("no benchmark matches --filter and --runtime; without them, orchestrate history shows the names")
	case len(h.Series) == 0:
		return nil, errors.New("none of these reports has the time of a benchmark; orchestrate report shows what each holds")
	}
	return h, nil
}
