package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/revision"
	"github.com/orchestrate/orchestrate/orchestrator/internal/suite"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "build, measure and compare the benchmarks of a suite",
		ArgsUsage: "[SUITE]",
		Description: `Without SUITE it runs ./orchestrate.yaml, or else the built-in suite.
builtin:programs and builtin:study are larger built-in suites.

Examples:
   orchestrate run --preset fast
   orchestrate run bench/orchestrate.yaml --runtime java --runtime go --csv out.csv
   orchestrate run --against main --thresholds thresholds.json`,
		Flags: slices.Concat(planFlags(), measureFlags(), []cli.Flag{
			&cli.StringFlag{Name: "against", Usage: "also build `GIT_REF`, and compare each runtime with its own earlier self"},
			acrossFlag(),
			&cli.StringFlag{Name: "shard", Usage: "measure only part `I/N` of the benchmarks, counting from 1"},
		}),
		Action: runSuite,
	}
}

func runSuite(c *cli.Context) error {
	plan, err := loadPlan(c)
	if err != nil {
		return err
	}
	if !c.IsSet("against") {
		return measureAndReport(c, plan)
	}
	cleanup, err := revision.Attach(c.Context, plan, c.String("against"), func(path string) (*suite.Plan, error) {
		return suite.Load(path, planOptions(c))
	})
	if err != nil {
		return err
	}
	defer cleanup()
	return measureAndReport(c, plan)
}
