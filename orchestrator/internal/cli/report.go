package cli

import (
	"errors"
	"fmt"
	"io"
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
		Flags:  slices.Concat(formatFlags(": table, csv, tsv, markdown, html, xlsx, samples or gobench"), regroupFlags(), presentationFlags(), outputFlags()),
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
	return emit(c, format, func(w io.Writer, options render.Options) error {
		options.History = trend
		return render.Write(w, newest, options)
	})
}

func checkReportArguments(c *cli.Context, format render.Format) error {
	switch {
	case c.NArg() == 0:
		return errors.New("name a report, as in: orchestrate report report.json")
	case c.NArg() > 1 && format != render.HTML:
		return errors.New("only the HTML page shows several reports; add --output trend.html, or use compare or merge")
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
	builder := history.Builder{Harnesses: harnessNames()}
	for i, report := range reports {
		if first := reports[0].Suite; first != nil && report.Suite != nil && report.Suite.Name != first.Name {
			return nil, nil, fmt.Errorf("%s is of the suite %s and %s of %s; a trend needs reports of one suite", paths[0], first.Name, paths[i], report.Suite.Name)
		}
		builder.Add(paths[i], report)
	}
	h := builder.Build()
	return reports[slices.Index(paths, h.Reports[len(h.Reports)-1].Name)], h, nil
}
