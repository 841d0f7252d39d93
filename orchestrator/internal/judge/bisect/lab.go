package bisect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/schedule"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/revision"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// RunLab is a Lab in which each step is the question of one run.
type RunLab struct {
	// Open reads today's plan afresh. A filter replaces the user's.
	Open func(filter string) (*suite.Plan, error)
	// Revisions need no commits, and Options no output.
	Revisions revision.Options
	Options   schedule.Options

	runs int64
	// told holds the warnings that the user has had.
	told []schema.Warning
}

// Measure is that of a Lab.
func (l *RunLab) Measure(ctx context.Context, step Step) error {
	commits := slices.Compact(slices.Clone(step.Commits))
	plan, cleanup, err := l.attach(ctx, commits, step.Subjects)
	if unreadable, is := errors.AsType[*revision.CommitError](err); is && len(step.Subjects) == 1 && ctx.Err() == nil && !blamesTheDisk(err.Error()) {
		step.Take(Series{Subject: step.Subjects[0], Failures: map[string]string{unreadable.Ref: unreadable.Err.Error()}}, 0)
		return nil
	} else if err != nil {
		return err
	}
	defer cleanup()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	options := l.Options
	options.Output, options.Progress, options.SkippedLayouts = os.DevNull, &batchProgress{options.Progress, commits}, step.SkippedLayouts
	options.Question = &batches{step: step, commits: commits, taken: map[Subject]int{}, fail: fail}
	if l.runs++; options.Seed != nil {
		options.Seed = new(*options.Seed + l.runs)
	}
	outcome, err := schedule.Run(ctx, plan, options)
	switch err := cmp.Or(context.Cause(ctx), err); {
	case err != nil:
		return err
	case outcome.OutOfTime:
		return schedule.ErrTimeLimit
	case outcome.Report.Partial:
		return errors.New(strings.Join(outcome.Report.Errors, "; "))
	}
	for _, warning := range outcome.Report.Warnings {
		if !slices.ContainsFunc(l.told, func(told schema.Warning) bool { return told.Code == warning.Code }) {
			l.told = append(l.told, warning)
			l.Options.Progress.Note("warning: " + warning.Message)
		}
	}
	return nil
}

// attach lists only the benchmark that is followed, since listing may run each one.
func (l *RunLab) attach(ctx context.Context, commits []string, subjects []Subject) (*suite.Plan, func(), error) {
	if len(subjects) == 1 {
		// A name can depend on its neighbours, and so be lost to its own filter.
		if plan, cleanup, err := l.attachWith(ctx, "^"+regexp.QuoteMeta(subjects[0].Benchmark)+"$", commits, subjects); err == nil || ctx.Err() != nil {
			return plan, cleanup, err
		}
	}
	return l.attachWith(ctx, "", commits, subjects)
}

func (l *RunLab) attachWith(ctx context.Context, filter string, commits []string, subjects []Subject) (*suite.Plan, func(), error) {
	plan, err := l.Open(filter)
	if err != nil {
		return nil, nil, err
	}
	options := l.Revisions
	options.WithoutToday, options.Progress = true, l.Options.Progress
	for _, commit := range commits {
		options.Commits = append(options.Commits, revision.Commit{Ref: commit, Label: Short(commit)})
	}
	cleanup, err := revision.Attach(ctx, plan, options)
	if err != nil || subjects == nil {
		return plan, cleanup, err
	}
	for i, c := range plan.Cases {
		plan.Cases[i].Contenders = slices.DeleteFunc(c.Contenders, func(contender suite.Contender) bool {
			return !slices.Contains(subjects, subjectOf(c.Benchmark, c.Params, contender.Runtime.Labels))
		})
	}
	if plan.Prune(); len(plan.Cases) == 0 {
		cleanup()
		return nil, nil, fmt.Errorf("%v is no longer among the benchmarks", subjects[0])
	}
	return plan, cleanup, nil
}

// batchProgress says which commits a step is of. A batch's own end tells little of the search's.
type batchProgress struct {
	schedule.Progress
	commits []string
}

func (p *batchProgress) Step(text string, _ time.Duration) {
	p.Progress.Step(text+" at "+strings.Join(lists.Map(p.commits, Short), ", "), 0)
}
