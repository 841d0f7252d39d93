package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/orchestrator/internal/validate"
)

func validateCommand() *cli.Command {
	return &cli.Command{
		Name:      "validate",
		Usage:     "check that every figure in a report follows from its raw samples",
		ArgsUsage: "REPORT...",
		Description: `Checks each report against the JSON Schema, recomputes all that is derived with
code of its own, and names each field that differs. A report whose gate failed is
still valid.

Example:
   orchestrate validate report.json`,
		Action: validateReports,
	}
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
		switch faults, err := validate.File(path); {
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
