package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/monitor"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/schema"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "show a saved report again, or export it",
		ArgsUsage: "REPORT...",
		Description: `REPORT is a saved report or any file that import reads. Several reports of one
suite make a page that shows the newest, with the trend over all of them. Several
reports of the monitor make a page with all their scripts.

Examples:
   orchestrate report report.json --baseline java --details
   orchestrate report report.json --across variant --filter json
   orchestrate report report.json --metric rss --title "Memory in use"
   orchestrate report report.json --output results.xlsx
   orchestrate report monday.json tuesday.json --output trend.html`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{
				Name: "format", Usage: "write `FORMAT`: table, csv, tsv, markdown, html, xlsx, samples or gobench",
				DefaultText: "by the extension of --output, else table",
			},
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE` instead of standard output", TakesFile: true},
		}, regroupFlags(), presentationFlags(), outputFlags()),
		Action: showReport,
	}
}

func showReport(c *cli.Context) error {
	format, err := reportFormat(c)
	if err != nil {
		return err
	}
	if err := checkReportArguments(c, format); err != nil {
		return err
	}
	newest, trend, err := loadTrend(c)
	if err != nil {
		return err
	}
	if err := present(c, newest); err != nil {
		return err
	}
	options := outputOptions(c, format)
	options.History = trend
	switch {
	case c.IsSet("output"):
		return exportReport(c.String("output"), newest, options)
	case format == render.Table:
		return printReport(c, newest)
	}
	return render.Write(c.App.Writer, newest, options)
}

func reportFormat(c *cli.Context) (render.Format, error) {
	if c.IsSet("format") {
		return render.ParseFormat(c.String("format"))
	}
	if !c.IsSet("output") {
		return render.Table, nil
	}
	format, ok := render.FormatOf(c.String("output"))
	if !ok {
		return "", fmt.Errorf("the name %q does not tell the format; add --format, or end it in .csv, .tsv, .md, .html, .xlsx or .txt", c.String("output"))
	}
	return format, nil
}

func checkReportArguments(c *cli.Context, format render.Format) error {
	_, onTerminal := terminalOf(c.App.Writer)
	switch {
	case c.NArg() == 0:
		return errors.New("name a report, as in: orchestrate report report.json")
	case c.NArg() > 1 && format != render.HTML:
		return errors.New("only the HTML page shows several reports; add --output trend.html, or use compare or merge")
	case format == render.XLSX && onTerminal && !c.IsSet("output"):
		return errors.New("a workbook is not text; add --output results.xlsx")
	}
	return checkNotReplaced(c, "output", c.Args().Slice())
}

// loadTrend gives the newest report, and the history that ends in it if several are named.
func loadTrend(c *cli.Context) (*schema.Report, *history.History, error) {
	paths := c.Args().Slice()
	var reports []*schema.Report
	for _, path := range paths {
		report, err := loadReport(path)
		if err != nil {
			return nil, nil, err
		}
		if err := regroup(c, report); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		reports = append(reports, report)
	}
	if len(reports) == 1 {
		return reports[0], nil, nil
	}
	if slices.ContainsFunc(reports, monitor.Made) {
		joined, err := monitor.Join(paths, reports)
		return joined, nil, err
	}
	var builder history.Builder
	for i, report := range reports {
		if first := reports[0].Suite; first != nil && report.Suite != nil && report.Suite.Name != first.Name {
			return nil, nil, fmt.Errorf("%s is of the suite %s and %s of %s; a trend needs reports of one suite", paths[0], first.Name, paths[i], report.Suite.Name)
		}
		builder.Add(paths[i], report)
	}
	h := builder.Build()
	return reports[slices.Index(paths, h.Reports[len(h.Reports)-1].Name)], h, nil
}
