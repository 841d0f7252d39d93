package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/compare"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/schema"
)

func compareCommand() *cli.Command {
	return &cli.Command{
		Name:      "compare",
		Usage:     "show what changed between two reports",
		ArgsUsage: "OLD NEW",
		Description: `OLD and NEW are saved reports or any files that import reads. They were measured at
different times, so a change in the machine's speed looks like one in the code;
run --against is free of that.

Examples:
   orchestrate compare before.json after.json
   orchestrate compare old.txt new.txt --thresholds thresholds.json --format markdown`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{
				Name: "format", Usage: "write `FORMAT`, any that report has",
				DefaultText: "by the extension of --output, else table",
			},
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE` instead of standard output", TakesFile: true},
		}, presentationFlags(), outputFlags(), gateFlags()),
		Action: compareReports,
	}
}

func compareReports(c *cli.Context) error {
	if c.NArg() != 2 {
		return errors.New("compare takes two files, the older first, as in: orchestrate compare before.json after.json")
	}
	format, err := reportFormat(c)
	if err != nil {
		return err
	}
	if _, onTerminal := terminalOf(c.App.Writer); format == render.XLSX && onTerminal && !c.IsSet("output") {
		return errors.New("a workbook is not text; add --output changes.xlsx")
	}
	if err := checkOutput(c, "output"); err != nil {
		return err
	}
	gate, err := loadGate(c)
	if err != nil {
		return err
	}
	report, err := joinReports(c.Args().Get(0), c.Args().Get(1))
	if err != nil {
		return err
	}
	if err := present(c, report); err != nil {
		return err
	}
	gate.apply(report)
	if err := writeComparison(c, report, format); err != nil {
		return err
	}
	return withProblems(gate.finish(c, report), wrongResults(report))
}

func joinReports(oldPath, newPath string) (*schema.Report, error) {
	old, err := loadReport(oldPath)
	if err != nil {
		return nil, err
	}
	current, err := loadReport(newPath)
	if err != nil {
		return nil, err
	}
	return compare.Reports(old, current)
}

func writeComparison(c *cli.Context, report *schema.Report, format render.Format) error {
	switch {
	case c.IsSet("output"):
		return exportReport(c.String("output"), report, outputOptions(c, format))
	case format == render.Table:
		return printReport(c, report)
	}
	return render.Write(c.App.Writer, report, outputOptions(c, format))
}

// wrongResults is an error if the new code returned what it should not.
func wrongResults(report *schema.Report) error {
	var wrong []string
	table := labels.Of(report)
	for _, result := range report.Results {
		if result.Status == schema.StatusWrongResult && !table.IsEarlier(result.Runtime) {
			wrong = append(wrong, fmt.Sprintf("%s on %s: %s", result.Title(), result.Runtime, result.Reason))
		}
	}
	if len(wrong) == 0 {
		return nil
	}
	return fmt.Errorf("a result is wrong:%s", indented(wrong))
}
