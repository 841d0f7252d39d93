package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/schema"
)

func historyCommand() *cli.Command {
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
		Flags: slices.Concat(formatFlags(": table, csv, tsv, markdown or html"),
			flagsNamed(slices.Concat(regroupFlags(), outputFlags()), "runtime", "filter", "exclude", "width", "separator", "decimal-comma")),
		Action: showHistory,
	}
}

func showHistory(c *cli.Context) error {
	format, err := formatOf(c, render.ParseHistoryFormat, ".html, .md, .csv, .tsv or .txt")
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
	if err := checkNotReplaced(c, "output", h.Paths); err != nil {
		return err
	}
	return emit(c, format, func(w io.Writer, options render.Options) error { return render.History(w, h, options) })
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
	builder := history.Builder{Harnesses: harnessNames(), Keep: func(r *schema.Result, table *labels.Table) bool {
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

func harnessNames() (names []string) {
	for _, adapter := range catalog.All {
		if adapter.List != nil {
			names = append(names, adapter.Name)
		}
	}
	return names
}
