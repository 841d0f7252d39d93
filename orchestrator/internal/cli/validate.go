package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store/validate"
)

func validateCommand() *cli.Command {
	return &cli.Command{
		Name:      "validate",
		Usage:     "check that every figure in a report follows from its raw samples",
		ArgsUsage: "REPORT...",
		Description: `Checks each report against the JSON Schema, recomputes all that is derived from
its samples, and names each field that differs. A report whose gate failed is
still valid.

Example:
   orchestrate validate report.json`,
		Flags:  []cli.Flag{metricFlag("also compare `FIGURE` afresh, as report --metric does, and check that")},
		Action: validateReports,
	}
}

// faultsOf checks a report as it is stored, and then as it would be shown by another metric.
func faultsOf(c *cli.Context, path string) ([]string, error) {
	report, faults, err := validate.File(path)
	if err != nil || len(faults) > 0 || !c.IsSet("metric") {
		return faults, err
	}
	if err := present(c, report); err != nil {
		return nil, fmt.Errorf("%s: %w", store.NameOf(path), err)
	}
	return validate.Figures(report), nil
}

func validateReports(c *cli.Context) error {
	if !c.Args().Present() {
		return errors.New("validate needs a report, as in: orchestrate validate report.json")
	}
	var problems []error
	for _, path := range c.Args().Slice() {
		if err := c.Err(); err != nil {
			return err
		}
		switch faults, err := faultsOf(c, path); {
		case err != nil:
			problems = append(problems, err)
		case len(faults) > 0:
			problems = append(problems, fmt.Errorf("%s is not valid:%s", store.NameOf(path), indented(faults)))
		default:
			fmt.Fprintln(c.App.Writer, withoutControls(store.NameOf(path)), "is valid")
		}
	}
	return errors.Join(problems...)
}
