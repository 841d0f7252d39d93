package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/dustin/go-humanize/english"
	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/discover"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name:      "list",
		Usage:     "check a suite and show what run would measure",
		ArgsUsage: "[TARGET | FILE...]",
		Description: `TARGET and FILE are as for run. Only the benchmarks of other harnesses are built, to learn their names.

Examples:
   orchestrate list ./...
   orchestrate list builtin:programs --filter sort`,
		Flags: append(planFlags(), &cli.StringFlag{Name: "timeout", Usage: "give up on a child that takes longer than `DURATION` to answer"}),
		Action: func(c *cli.Context) error {
			plan, err := loadPlan(c)
			if err != nil {
				return err
			}
			if err := applySettingFlags(c, &plan.Settings); err != nil {
				return err
			}
			progress := newProgress(c.App.ErrWriter)
			err = discover.Names(c.Context, plan, progress)
			progress.end()
			if err != nil {
				return err
			}
			return errors.Join(writePlan(c.App.Writer, plan), listingFailures(c.App.ErrWriter, plan))
		},
	}
}

// listingFailures tells of what is not installed, and returns any other error.
func listingFailures(w io.Writer, plan *suite.Plan) error {
	for _, warning := range plan.Warnings {
		fmt.Fprintln(w, withoutControls(warning.Message))
	}
	var failures []error
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			if contender.Err == nil {
				continue
			}
			err := fmt.Errorf("%s on %s could not be listed: %w", c.Title(), contender.Runtime.Name, discover.WithOutput(contender.Err))
			if _, missing := errors.AsType[*adapters.MissingError](err); missing {
				fmt.Fprintln(w, withoutControls(err.Error()))
			} else {
				failures = append(failures, err)
			}
		}
	}
	return errors.Join(failures...)
}

func writePlan(w io.Writer, plan *suite.Plan) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "benchmark\tgroup\tresult\truntimes")
	contenders := 0
	for _, c := range plan.Cases {
		runtimes := make([]string, len(c.Contenders))
		for i, contender := range c.Contenders {
			runtimes[i] = contender.Runtime.Name
		}
		contenders += len(runtimes)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", oneLine(c.Title()), c.Group, describeCheck(c), strings.Join(runtimes, ", "))
	}
	fmt.Fprintf(table, "\n%s: %s in %s, baseline %s, preset %s\n", plan.Suite.Name,
		english.Plural(contenders, "contender", ""), english.Plural(len(plan.Cases), "benchmark", ""), plan.Baseline, plan.Settings.Preset)
	return table.Flush()
}

func describeCheck(c suite.Case) string {
	switch {
	case !c.Check, !slices.ContainsFunc(c.Contenders, func(contender suite.Contender) bool { return !contender.Lists() }):
		return "not checked"
	case c.Expect == nil:
		return "must agree"
	case c.Expect.Type == schema.TypeString:
		return fmt.Sprintf("%.64q", c.Expect.Text)
	}
	return c.Expect.Text
}

// oneLine keeps a string param from breaking the table or steering the terminal.
func oneLine(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
