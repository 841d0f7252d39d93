package cli

import (
	"errors"
	"fmt"
	"io"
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
		Flags:  slices.Concat(formatFlags(", any that report has"), presentationFlags(), outputFlags(), gateFlags()),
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
	if err := emit(c, format, func(w io.Writer, options render.Options) error { return render.Write(w, report, options) }); err != nil {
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
