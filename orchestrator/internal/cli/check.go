package cli

import (
	"errors"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "hold a saved report against thresholds",
		ArgsUsage: "REPORT",
		Description: `REPORT is a saved report or any file that import reads. The exit code is 2 if a
limit is exceeded, 3 if one is inconclusive, and 1 if one could not be applied.

Example:
   orchestrate check report.json --thresholds thresholds.json --junit gate.xml`,
		Flags: append(gateFlags(),
			&cli.StringFlag{Name: "markdown", Usage: "also write the gate's table to `FILE` as Markdown", TakesFile: true},
		),
		Action: checkThresholds,
	}
}

func checkThresholds(c *cli.Context) error {
	if c.NArg() != 1 || !isGated(c) {
		return errors.New("check takes one report and a thresholds file or --max-slowdown, as in: orchestrate check report.json --thresholds thresholds.json")
	}
	gate, err := loadGate(c)
	if err != nil {
		return err
	}
	if err := checkOutput(c, "markdown"); err != nil {
		return err
	}
	report, err := loadAnalysed(c.Args().First())
	if err != nil {
		return err
	}
	gate.apply(report)
	if err := render.Gate(c.App.Writer, report, tableOptions(c)); err != nil {
		return err
	}
	if c.IsSet("markdown") {
		write := func(w io.Writer) error { return render.Gate(w, report, render.Options{Format: render.Markdown}) }
		if err := store.WriteFile(c.String("markdown"), write); err != nil {
			return err
		}
	}
	return gate.finish(c, report)
}

// loadAnalysed goes by a report's samples, whatever summaries are stored beside them,
// and compares code with its earlier self, however the report was grouped.
func loadAnalysed(path string) (*schema.Report, error) {
	report, err := loadReport(path)
	if err == nil {
		report.Across = labels.DefaultAcross(report)
		analysis.Analyze(report)
	}
	return report, err
}
