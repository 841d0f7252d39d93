package cli

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/schedule"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/discover"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/revision"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "build, measure and compare source files, or the benchmarks of a suite or a project",
		ArgsUsage: "[TARGET | FILE...]",
		Description: `Each FILE holds a function to measure, or several that do the same work. All must
return the same result. A function called setup prepares the input, untimed.
TARGET is a suite, or else ./... or a folder with no suite, for the benchmarks that a
project already has: go test, JMH, BenchmarkDotNet, tinybench, mitata, vitest, pytest,
cargo bench and Google Benchmark.
Without TARGET it runs ./orchestrate.yaml, or else the built-in suite (with --against, ./...).
builtin:programs, builtin:study and builtin:service are further built-in suites.

Examples:
   orchestrate run --preset fast
   orchestrate run sieve.go Sieve.java Sieve.cs sieve.ts --param n=5000
   orchestrate run Parse.java --runtime java@17 --runtime 'java@25 -XX:+UseZGC'
   orchestrate run --against v1.6.0 --filter Parse
   orchestrate run bench/orchestrate.yaml --runtime java --runtime go --csv out.csv
   orchestrate run --against main --thresholds thresholds.json`,
		Flags: slices.Concat(planFlags(), measureFlags(), []cli.Flag{
			&cli.StringFlag{Name: "against", Usage: "also build `GIT_REF`, and compare each runtime with its own earlier self"},
			ownBenchmarksFlag(),
			sameBenchmarksFlag(),
			measureAllFlag(),
			acrossFlag(),
			profileFlag(),
			profileBudgetFlag(),
			showSourceFlag(),
			&cli.StringFlag{Name: "shard", Usage: "measure only part `I/N` of the benchmarks, counting from 1"},
		}),
		Action: runSuite,
	}
}

func profileFlag() cli.Flag {
	return &cli.BoolFlag{Name: "profile", Usage: "afterwards sample CPU and allocations in extra processes, for explain; about 10 s a contender"}
}

func profileBudgetFlag() cli.Flag {
	return &cli.DurationFlag{
		Name: "profile-budget", Usage: "profile each contender for about `DURATION`, to see smaller changes; implies --profile", DefaultText: "10s",
		Action: func(_ *cli.Context, budget time.Duration) error {
			if budget <= 0 {
				return errors.New("--profile-budget must be above zero, such as 30s")
			}
			return nil
		},
	}
}

func wantsProfiles(c *cli.Context) bool { return c.Bool("profile") || c.IsSet("profile-budget") }

func runSuite(c *cli.Context) error {
	for _, flag := range []string{"same-benchmarks", "own-benchmarks"} {
		if c.Bool(flag) && !c.IsSet("against") {
			return errors.New("--" + flag + " needs --against GIT_REF")
		}
	}
	plan, err := loadPlan(c)
	if err != nil {
		return err
	}
	// Listing can take minutes, and a mistyped flag should not wait for it.
	_, err = loadGate(c)
	if err := cmp.Or(applySettingFlags(c, &plan.Settings), checkOutputs(c, inputsOf(plan)), err); err != nil {
		return err
	}
	cleanup, err := completePlan(c, plan)
	if err != nil {
		return err
	}
	defer cleanup()
	return measureAndReport(c, plan)
}

// completePlan lists a plan, beside the revision that --against names.
func completePlan(c *cli.Context, plan *suite.Plan) (cleanup func(), err error) {
	progress := newProgress(c.App.ErrWriter)
	defer progress.end()
	// Builds would disturb another run's measuring.
	unlock, err := schedule.LockMachine(c.Context, c.Bool("no-lock") || !discover.Builds(plan), progress)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if !c.IsSet("against") {
		return func() {}, discover.List(c.Context, plan, progress)
	}
	spareUnchanged(c, plan)
	ref := c.String("against")
	return revision.Attach(c.Context, plan, revisionOptions(c, progress, "", revision.Commit{Ref: ref, Label: ref}))
}
