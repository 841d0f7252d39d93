package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/schedule"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// measureAndReport has a plan measured, then prints, exports and gates the report.
func measureAndReport(c *cli.Context, plan *suite.Plan) error {
	gate, err := checkRequest(c, plan)
	if err != nil {
		return err
	}
	progress := newProgress(c.App.ErrWriter)
	outcome, err := schedule.Run(c.Context, plan, runOptions(c, gate, progress))
	progress.end()
	report := outcome.Report
	if report == nil {
		return err
	}
	c.App.Metadata[answered] = true
	problems := errors.Join(err, publish(c, outcome), failuresIn(report))
	if plan.OfFiles && slices.ContainsFunc(report.Results, isDisagreeingVariant(report)) {
		problems = errors.Join(problems, errors.New("the functions of a file are compared as ways to do the same work; if they are not, pick one with --function NAME"))
	}
	if outcome.OutOfTime && gate == nil && !slices.ContainsFunc(report.Results, func(r schema.Result) bool { return r.Summary != nil }) {
		problems = errors.Join(problems, errors.New("the time limit was reached before anything was measured; raise --time-limit"))
	}
	if outcome.Resumable {
		fmt.Fprintln(c.App.ErrWriter, "to go on from here, run the same command with --resume")
	}
	return withProblems(gate.finish(c, report), problems)
}

func runOptions(c *cli.Context, gate *commandGate, progress schedule.Progress) schedule.Options {
	options := schedule.Options{
		Output: c.String("output"), Resume: c.Bool("resume"), NoLock: c.Bool("no-lock"), ToolVersion: toolVersion(), Progress: progress,
		Profile: wantsProfiles(c), ProfileBudget: c.Duration("profile-budget"),
	}
	if c.IsSet("seed") {
		options.Seed = new(c.Int64("seed"))
	}
	if c.IsSet("shard") {
		options.Shard = new(c.String("shard"))
	}
	if gate != nil {
		options.Gate = gate
	}
	return options
}

// checkRequest finds what is wrong with the flags before any time is spent.
func checkRequest(c *cli.Context, plan *suite.Plan) (*commandGate, error) {
	if err := applySettingFlags(c, &plan.Settings); err != nil {
		return nil, err
	}
	if err := checkOutputs(c, append(inputsOf(plan), c.String("thresholds"), c.String("input"))); err != nil {
		return nil, err
	}
	presentation(c, &plan.Title, &plan.Metric)
	if err := applyAcross(c, plan); err != nil {
		return nil, err
	}
	limits, err := loadGate(c)
	if err != nil {
		return nil, err
	}
	return limits, limits.readTrailers(c, plan.Dir)
}

func inputsOf(plan *suite.Plan) []string {
	inputs := []string{filepath.Join(plan.Dir, plan.Suite.Name)}
	for _, fixture := range plan.Fixtures {
		inputs = append(inputs, fixture.Path)
	}
	for _, c := range plan.Cases {
		for _, contender := range c.Contenders {
			if contender.Source != "" {
				inputs = append(inputs, contender.Source)
			}
		}
	}
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

// checkOutputs makes sure that each file that the flags name can be written, and
// is none of the inputs.
func checkOutputs(c *cli.Context, inputs []string) error {
	flagOf := map[string]string{}
	for _, flag := range append([]string{"output"}, exportFormats...) {
		if flag != "output" && !c.IsSet(flag) {
			continue
		}
		if err := store.CheckWritable(c.String(flag)); err != nil {
			return fmt.Errorf("--%s: %w", flag, err)
		}
		if err := checkNotReplaced(c, flag, inputs); err != nil {
			return err
		}
		path, _ := filepath.Abs(c.String(flag))
		if other, taken := flagOf[path]; taken && path != "/dev/null" {
			return fmt.Errorf("--%s and --%s both name %s; give each a file of its own", other, flag, c.String(flag))
		}
		flagOf[path] = flag
	}
	return nil
}

// publish tries every output, so that one failure loses nothing else.
func publish(c *cli.Context, outcome schedule.Outcome) error {
	report := outcome.Report
	errs := []error{printReport(c, report)}
	if outcome.Kept {
		fmt.Fprintf(c.App.ErrWriter, "nothing was measured, so %s still holds the earlier run\n", c.String("output"))
	}
	if outcome.Saved {
		fmt.Fprintln(c.App.ErrWriter, "report saved to", c.String("output"))
	}
	for _, format := range exportFormats {
		if c.IsSet(format) && (!outcome.Kept || report.Gate != nil) {
			errs = append(errs, exportReport(c.String(format), report, outputOptions(c, render.Format(format))))
		}
	}
	return errors.Join(errs...)
}

func isDisagreeingVariant(report *schema.Report) func(schema.Result) bool {
	table := labels.Of(report)
	return func(result schema.Result) bool {
		return result.Status == schema.StatusWrongResult && table.Labels(result.Runtime).Variant != ""
	}
}

// failuresIn names the rows that make a run an error. The table has their reasons.
func failuresIn(report *schema.Report) error {
	failures, repaired := report.Errors, gate.Repaired(report)
	for i := range report.Results {
		if result := &report.Results[i]; result.Status.Broken() && !repaired[result] {
			failures = append(failures, fmt.Sprintf("%s on %s: %s: %s", result.Title(), result.Runtime, result.Status, strings.TrimSuffix(phrase.FirstLine(result.Reason), ":")))
		}
	}
	if len(failures) == 0 {
		return nil
	}
	return fmt.Errorf("not everything could be measured:%s", indented(failures))
}
