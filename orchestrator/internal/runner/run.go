// Package runner takes a plan to a report: it finds toolchains, builds, has each
// case measured set by set, checks the results and keeps the journal.
package runner

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/orchestrator/internal/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// seedRange keeps a drawn seed easy to type, and exact in any JSON reader.
const seedRange = 1_000_000_000

// Options are what a run needs beside its plan.
type Options struct {
	// Output is the report's path, beside which the journal lies.
	Output string
	Resume bool
	// Seed is drawn at random if nil.
	Seed        *int64
	ToolVersion string
	Shards      *schema.Shards
	// Against is the commit of an attached earlier revision.
	Against  string
	Progress Progress
}

// Progress tells the user how a run is going.
type Progress interface {
	// Note is a line worth keeping.
	Note(text string)
	// Step replaces the one before. A remaining time of zero is unknown.
	Step(text string, remaining time.Duration)
}

// Run is a plan that is built and ready to be measured.
type Run struct {
	options Options
	report  *schema.Report
	trials  []*trial
	journal *store.Journal
}

// Prepare does all that can fail before measuring. The caller must Close the run.
func Prepare(ctx context.Context, plan *suite.Plan, options Options) (*Run, error) {
	fixtures, err := plan.VerifyFixtures()
	if err != nil {
		return nil, err
	}
	r := &Run{options: options, report: newReport(ctx, plan, options)}
	r.report.Fixtures = fixtures
	toolchains, err := r.findToolchains(ctx, plan)
	if err != nil {
		return nil, err
	}
	r.trials = trialsOf(ctx, plan, toolchains)
	if err := r.buildAll(ctx); err != nil {
		return nil, err
	}
	if err := r.openJournal(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Run) openJournal() (err error) {
	identity := store.Identity{
		Seed: rand.Int64N(seedRange), StartedAt: r.report.StartedAt, ToolVersion: r.options.ToolVersion,
		SuiteDigest: r.report.Suite.Digest, Settings: r.report.Settings, Shards: r.report.Shards,
		Machine: r.report.Machines[0], Contenders: map[string]store.Contender{},
	}
	if r.options.Seed != nil {
		identity.Seed = *r.options.Seed
	}
	for _, t := range r.trials {
		for _, e := range t.entries {
			identity.Contenders[e.name()] = store.Contender{BuildDigest: e.program.Build.Digest, ToolchainVersion: e.job.Toolchain.Version}
		}
	}
	if r.journal, err = store.OpenJournal(r.options.Output, identity, r.options.Resume); err != nil {
		return err
	}
	identity = r.journal.Identity()
	if r.options.Seed != nil && *r.options.Seed != identity.Seed {
		return errors.Join(fmt.Errorf("cannot resume: the interrupted run had seed %d; leave out --seed", identity.Seed), r.Close())
	}
	if notice := r.journal.Notice(); notice != "" {
		r.options.Progress.Note(notice)
	}
	r.report.Seed, r.report.StartedAt = &identity.Seed, identity.StartedAt
	return nil
}

// Measure returns the analysed report. It is marked partial if the context ended
// or the journal could not be written.
func (r *Run) Measure(ctx context.Context) *schema.Report {
	// With more, idle threads of ours spin beside a child after each request.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, t := range r.trials {
		for _, set := range r.journal.Sets(t.key) {
			r.absorb(t, set)
		}
	}
	for i := range r.trials {
		if err := r.measureTrial(ctx, i); err != nil {
			r.report.Partial = true
			if ctx.Err() == nil {
				r.report.Errors = append(r.report.Errors, err.Error())
			}
			break
		}
	}
	for _, t := range r.trials {
		for _, e := range t.entries {
			if e.active() && len(e.Processes) == 0 {
				e.Status, e.Reason = schema.StatusSkipped, "the run ended before its turn"
			}
			r.report.Results = append(r.report.Results, e.Result)
		}
	}
	r.report.FinishedAt = time.Now().UTC()
	analysis.Analyze(r.report)
	return r.report
}

// Saved discards the journal if the report, now on disk, is complete.
func (r *Run) Saved() error {
	if r.report.Partial {
		return nil
	}
	return r.journal.Remove()
}

// Resumable says whether --resume would find anything to go on from.
func (r *Run) Resumable() bool { return r.journal.Resumable() }

// Close releases the journal.
func (r *Run) Close() error { return r.journal.Close() }
