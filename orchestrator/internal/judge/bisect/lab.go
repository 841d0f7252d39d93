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

	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/schedule"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/revision"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// RunLab is a Lab whose batches are runs with a fixed number of processes.
type RunLab struct {
	// Open reads today's plan afresh. A filter replaces the user's.
	Open           func(filter string) (*suite.Plan, error)
	SameBenchmarks bool
	// Options need no Output.
	Options schedule.Options

	// plan stays attached while batches ask the same question.
	plan     *suite.Plan
	question string
	cleanup  func()
	batches  int64
}

// Close removes the trees of the last batch.
func (l *RunLab) Close() {
	if l.cleanup != nil {
		l.cleanup()
	}
	l.question, l.cleanup = "", nil
}

// Measure is that of a Lab.
func (l *RunLab) Measure(ctx context.Context, commits []string, subjects []Subject) (Batch, error) {
	commits = slices.Compact(slices.Clone(commits))
	if question := fmt.Sprint(commits, subjects); question != l.question {
		err := l.attach(ctx, commits, subjects)
		if unreadable, is := errors.AsType[*revision.CommitError](err); is && len(subjects) == 1 && ctx.Err() == nil {
			return Batch{Series: []Series{{Subject: subjects[0], Failures: map[string]string{unreadable.Ref: unreadable.Err.Error()}}}}, nil
		} else if err != nil {
			return Batch{}, err
		}
		l.question = question
	}
	options := l.Options
	options.Output, options.Progress = os.DevNull, &batchProgress{options.Progress, commits}
	if l.batches++; options.Seed != nil {
		options.Seed = new(*options.Seed + l.batches)
	}
	start := time.Now()
	outcome, err := schedule.Run(ctx, l.plan, options)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return Batch{}, err
	}
	return Batch{seriesOf(outcome.Report, commits), time.Since(start)}, nil
}

// attach lists only the benchmark that is followed, since listing may run each one.
func (l *RunLab) attach(ctx context.Context, commits []string, subjects []Subject) error {
	if len(subjects) == 1 {
		// A name can depend on its neighbours, and so be lost to its own filter.
		if err := l.attachWith(ctx, "^"+regexp.QuoteMeta(subjects[0].Benchmark)+"$", commits, subjects); err == nil || ctx.Err() != nil {
			return err
		}
	}
	return l.attachWith(ctx, "", commits, subjects)
}

func (l *RunLab) attachWith(ctx context.Context, filter string, commits []string, subjects []Subject) (err error) {
	l.Close()
	if l.plan, err = l.Open(filter); err != nil {
		return err
	}
	options := revision.Options{WithoutToday: true, SameBenchmarks: l.SameBenchmarks, Progress: l.Options.Progress}
	for _, commit := range commits {
		options.Commits = append(options.Commits, revision.Commit{Ref: commit, Label: Short(commit)})
	}
	if l.cleanup, err = revision.Attach(ctx, l.plan, options); err != nil {
		return err
	}
	l.plan.Settings.MaxProcesses = l.plan.Settings.Processes
	if subjects == nil {
		return nil
	}
	for i, c := range l.plan.Cases {
		l.plan.Cases[i].Contenders = slices.DeleteFunc(c.Contenders, func(contender suite.Contender) bool {
			runtime, _ := splitRuntime(contender.Runtime.Name)
			return !slices.Contains(subjects, Subject{c.Benchmark, c.Params.String(), runtime})
		})
	}
	if l.plan.Prune(); len(l.plan.Cases) == 0 {
		return fmt.Errorf("%v is no longer among the benchmarks", subjects[0])
	}
	return nil
}

// splitRuntime undoes NAME@LABEL.
func splitRuntime(name string) (runtime, label string) {
	at := strings.LastIndex(name, "@")
	return name[:at], name[at+1:]
}

func seriesOf(report *schema.Report, commits []string) []Series {
	var all []Series
	index, withheld := map[Subject]int{}, map[[2]string]bool{}
	for _, result := range report.Results {
		if result.Comparison != nil {
			withheld[[2]string{result.Key(), result.Comparison.Withheld}] = true
		}
	}
	for _, result := range report.Results {
		runtime, label := splitRuntime(result.Runtime)
		subject := Subject{result.Benchmark, result.Params.String(), runtime}
		if _, known := index[subject]; !known {
			series := Series{subject, map[string][]float64{}, map[string]string{}}
			for _, commit := range commits {
				series.Failures[commit] = "it lacks the benchmark, or does not build; --same-benchmarks gives it today's benchmark files"
			}
			index[subject], all = len(all), append(all, series)
		}
		series := all[index[subject]]
		commit := commits[slices.IndexFunc(commits, func(commit string) bool { return Short(commit) == label })]
		if result.Summary == nil {
			series.Failures[commit] = cmp.Or(result.Reason, "it gave no samples")
			continue
		}
		delete(series.Failures, commit)
		switch i := slices.IndexFunc(result.Warnings, func(w schema.Warning) bool { return withheld[[2]string{result.Key(), w.Code}] }); {
		case i < 0:
			series.TimesNs[commit] = result.Summary.ProcessTimesNs
		case result.Warnings[i].Code != "unsettled": // Another batch may settle.
			series.Failures[commit] = result.Warnings[i].Message
		}
	}
	return all
}

// batchProgress says which commits a step is of. A batch's own end tells little of the search's.
type batchProgress struct {
	schedule.Progress
	commits []string
}

func (p *batchProgress) Step(text string, _ time.Duration) {
	names := make([]string, len(p.commits))
	for i, commit := range p.commits {
		names[i] = Short(commit)
	}
	p.Progress.Step(text+" at "+strings.Join(names, ", "), 0)
}
