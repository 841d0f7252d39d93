package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/bisect"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/schedule"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/revision"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/schema"
)

var doubts = map[bisect.Answer]string{
	bisect.SeveralSteps: "The slowdown came in several steps. Most of it lies in this range; bisect its parts with a lower --max-slowdown:",
	bisect.Unbuildable:  "The commits that would tell cannot be measured. The slowdown lies in this range:",
	bisect.Unsure:       "No single commit could be proved; a quieter machine or a larger --gate-budget may do it. The slowdown lies in this range:",
	bisect.Incomplete:   "Nothing that could be compared is slower, but that leaves some benchmarks out; mend them, or drop them with --exclude. The range was not narrowed:",
	bisect.EndsUnsure:   "It is unclear whether that is past the limit; use a quieter machine or a larger --gate-budget. The range was not narrowed:",
}

// printFinding ends with the line that scripts read, and returns the verdict. The report may be nil.
func printFinding(c *cli.Context, repository revision.Repository, f bisect.Finding, report *schema.Report) error {
	lines := []string{fmt.Sprintf("%v: %v from %s to %s.", f.Subject, f.Total.In(render.Difference), c.Args().Get(0), c.Args().Get(1))}
	if f.Subject == (bisect.Subject{}) {
		lines[0] = "No benchmark that could be compared ran changed code, so none was measured."
	}
	for _, unknown := range f.Unknown {
		lines = append(lines, fmt.Sprintf("%v could not be compared.", unknown))
	}
	for _, other := range f.Others {
		lines = append(lines, fmt.Sprintf("%v is slower too, and was not followed; choose it with --filter.", other))
	}
	if report != nil {
		if blame := render.Blame(report, func(r *schema.Result) bool {
			return f.Subject == bisect.Subject{Benchmark: r.Benchmark, Params: r.Params.String(), Runtime: r.Runtime}
		}); blame != "" {
			lines = append(lines, "By the profiles: "+blame)
		}
	}
	var outcome error
	switch f.Answer {
	case bisect.NotSlower:
		lines = append(lines, fmt.Sprintf("No benchmark is slower by more than %s (--max-slowdown).", c.String("max-slowdown")))
	case bisect.Found:
		// The hash is the answer, with or without its message.
		subject, _ := repository.Subject(c.Context, f.After)
		lines = append(lines, fmt.Sprintf("The first slow commit is %q, at %v against its parent in fresh processes:", subject, f.Step.In(render.Difference)), f.After)
		outcome = verdict{code: exitThreshold}
	default:
		lines = append(lines, doubts[f.Answer], f.Before+".."+f.After)
		outcome = verdict{code: exitUnsure}
	}
	if _, err := fmt.Fprintln(c.App.Writer, withoutControls(strings.Join(lines, "\n"))); err != nil {
		return err
	}
	return outcome
}

func wantsFiles(c *cli.Context) bool {
	return c.IsSet("output") || slices.ContainsFunc(exportFormats, c.IsSet)
}

// checkBisectOutputs gives the exports a report to come from, where none is to be saved.
func checkBisectOutputs(c *cli.Context, plan *suite.Plan) error {
	if plan.Settings.Processes < 2 {
		return errors.New("one process a side cannot show a slowdown; measure at least 2, as with --processes 5")
	}
	if !wantsFiles(c) {
		return nil
	}
	if !c.IsSet("output") {
		if err := c.Set("output", os.DevNull); err != nil {
			return err
		}
	}
	return checkOutputs(c, inputsOf(plan))
}

// runFinding compares the two ends of what was found in an ordinary run, if a file or a profile was asked for.
func runFinding(c *cli.Context, f bisect.Finding) (*schema.Report, error) {
	profiles := wantsProfiles(c) && f.Answer != bisect.NotSlower && f.Answer != bisect.Incomplete
	if !wantsFiles(c) && !profiles {
		return nil, nil
	}
	progress := newProgress(c.App.ErrWriter)
	defer progress.end()
	options := runOptions(c, nil, progress)
	options.Output, options.Resume, options.Profile = cmp.Or(options.Output, os.DevNull), false, profiles
	plan, err := bisectPlan(c, "")
	if err != nil {
		return nil, err
	}
	cleanup, err := revision.Attach(c.Context, plan, revisionOptions(c, progress, c.Args().Get(1),
		revision.Commit{Ref: f.Before, Label: bisect.Short(f.Before)}, revision.Commit{Ref: f.After}))
	if err != nil {
		return nil, err
	}
	defer cleanup()
	if !wantsFiles(c) {
		plan.Cases = slices.DeleteFunc(plan.Cases, func(other suite.Case) bool {
			return other.Benchmark != f.Subject.Benchmark || other.Params.String() != f.Subject.Params
		})
		plan.Prune()
	}
	outcome, err := schedule.Run(c.Context, plan, options)
	if progress.end(); err != nil || !wantsFiles(c) {
		return outcome.Report, err
	}
	outcome.Saved = outcome.Saved && options.Output != os.DevNull
	err = publish(c, outcome)
	fmt.Fprintln(c.App.Writer) // The finding follows.
	return outcome.Report, err
}
