package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/bisect"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/schedule"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/revision"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
)

// exitUnsure is the code of an inconclusive gate, and of a bisection that names no one commit.
const exitUnsure = 3

func bisectCommand() *cli.Command {
	return &cli.Command{
		Name:      "bisect",
		Usage:     "find the commit that made a benchmark slower",
		ArgsUsage: "GOOD BAD [TARGET | FILE...]",
		Description: `GOOD is an ancestor of BAD, and TARGET is as for run --against. The checkout is only read.
The last line is the hash of the first slow commit, and the exit code 2. If BAD is not
slower the code is 0. If no one commit can be named it is 3, and the last line a range.
With --output or an export, the commit or range is then run against its parent and saved.

Examples:
   orchestrate bisect v1.4.0 main --filter Parse
   orchestrate bisect HEAD~50 HEAD bench/orchestrate.yaml --max-slowdown 2%`,
		Flags:  bisectFlags(),
		Action: bisectCommits,
	}
}

// bisectFlags are those of run, less those of a gate and with three meanings changed.
func bisectFlags() []cli.Flag {
	own := []cli.Flag{
		&cli.StringFlag{Name: "max-slowdown", Usage: "search only if BAD is slower than GOOD by more than `PERCENT`", Value: "5%"},
		&cli.StringFlag{Name: "output", Usage: "save a report of the commit or range as `FILE`", TakesFile: true},
		&cli.BoolFlag{Name: "resume", Usage: "go on with the interrupted bisection that had the same arguments"},
		ownBenchmarksFlag(),
		sameBenchmarksFlag(),
		&cli.BoolFlag{Name: "profile", Usage: "profile the commit or range against its parent, and name the function"},
		profileBudgetFlag(),
		measureAllFlag(),
	}
	left := slices.Concat(own, gateFlags())
	return slices.Concat(planFlags(), own, slices.DeleteFunc(measureFlags(), func(flag cli.Flag) bool {
		return slices.ContainsFunc(left, func(other cli.Flag) bool { return other.Names()[0] == flag.Names()[0] })
	}))
}

func bisectCommits(c *cli.Context) error {
	if c.NArg() < 2 || c.NArg() > 3 && !namesSources(c.Args().Slice()[2:]) {
		return errors.New("bisect takes a fast commit and a later, slow one, then at most one target, as in: orchestrate bisect v1.4.0 main")
	}
	limit, err := gate.ParsePercent(c.String("max-slowdown"))
	if err != nil {
		return fmt.Errorf("--max-slowdown: %w", err)
	}
	budget, budgetErr := gateBudget(c)
	plan, err := bisectPlan(c, "")
	if err := cmp.Or(budgetErr, err); err != nil {
		return err
	}
	repository, err := revision.Open(c.Context, plan.Dir)
	if err != nil {
		return err
	}
	good, goodErr := repository.Resolve(c.Context, c.Args().Get(0))
	bad, badErr := repository.Resolve(c.Context, c.Args().Get(1))
	if err := cmp.Or(c.Err(), goodErr, badErr, checkBisectOutputs(c, plan)); err != nil {
		return err
	}
	if good == bad {
		return fmt.Errorf("GOOD and BAD are both %s; name an older commit, then a newer one", bisect.Short(good))
	}
	search := bisect.Search{History: repository, Words: render.Difference, LimitPct: limit, Budget: gate.RuleFor(plan.Settings, budget).Budget}
	finding, err := runSearch(c, plan, search, bisect.Span{Before: good, After: bad})
	if err != nil {
		return err
	}
	c.App.Metadata[answered] = true
	report, problems := runFinding(c, finding)
	return withProblems(printFinding(c, repository, finding, report), problems)
}

// bisectPlan reads the target. A filter replaces that of the flag.
func bisectPlan(c *cli.Context, filter string) (*suite.Plan, error) {
	options := planOptions(c)
	options.Filter = cmp.Or(filter, options.Filter)
	plan, err := openTarget(c, c.Args().Slice()[2:], options, true)
	if err != nil {
		return nil, err
	}
	if plan.Builtin {
		return nil, errors.New("a built-in suite has no history; name your suite, or ./... for the benchmarks of this project")
	}
	if err := applySettingFlags(c, &plan.Settings); err != nil {
		return nil, err
	}
	spareUnchanged(c, plan)
	return plan, nil
}

func runSearch(c *cli.Context, plan *suite.Plan, search bisect.Search, span bisect.Span) (bisect.Finding, error) {
	progress := newProgress(c.App.ErrWriter)
	defer progress.end()
	unlock, err := schedule.LockMachine(c.Context, c.Bool("no-lock"), progress)
	if err != nil {
		return bisect.Finding{}, err
	}
	defer unlock()
	lab := &bisect.RunLab{
		Open:      func(filter string) (*suite.Plan, error) { return bisectPlan(c, filter) },
		Revisions: revisionOptions(c, progress, span.After), Options: runOptions(c, nil, progress),
	}
	lab.Options.Resume, lab.Options.Profile, lab.Options.NoLock = false, false, true
	identity := []any{span, plan.Dir, plan.Suite, plan.Settings, c.Args().Get(2), c.String("filter"), c.StringSlice("runtime"), c.Bool("same-benchmarks")}
	if c.Bool("measure-all") {
		identity = append(identity, "measure-all")
	}
	if c.IsSet("exclude") {
		identity = append(identity, c.String("exclude"))
	}
	if c.Bool("own-benchmarks") {
		identity = append(identity, "own-benchmarks")
	}
	journal, err := bisect.OpenJournal(lab, identity, c.Bool("resume"))
	if err != nil {
		return bisect.Finding{}, err
	}
	if c.Bool("resume") {
		progress.Note(fmt.Sprintf("resuming (saved batches of processes: %d)", journal.Batches()))
	}
	search.Lab, search.Note, search.Glances = journal, progress.Note, plan.Options.Changes != nil
	finding, err := search.Run(c.Context, span)
	if err == nil {
		journal.Remove()
	} else if journal.Batches() > 0 && (c.Err() != nil || errors.Is(err, schedule.ErrTimeLimit)) {
		progress.Note("to go on from here, run the same command with --resume")
	}
	return finding, cmp.Or(c.Err(), err)
}
