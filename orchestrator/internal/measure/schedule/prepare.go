package schedule

import (
	"context"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/shard"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// prepare does all that can fail before measuring. Unless it fails, the caller runs release.
func prepare(ctx context.Context, plan *suite.Plan, options Options) (r *run, release func(), err error) {
	// A shard may hold too few of the runtimes to tell the default.
	plan.Across = plan.Outline().Across
	if options.Gate != nil {
		if err := options.Gate.Prepare(plan); err != nil {
			return nil, nil, err
		}
	}
	var shards *schema.Shards
	if options.Shard != nil {
		if shards, err = shard.Select(plan, *options.Shard); err != nil {
			return nil, nil, err
		}
	}
	unlock, err := LockMachine(ctx, options.NoLock, options.Progress)
	if err != nil {
		return nil, nil, err
	}
	r = &run{options: options, report: newReport(ctx, plan, options.ToolVersion)}
	r.report.Shards = shards
	if err := r.build(ctx, plan); err != nil {
		unlock()
		return nil, nil, err
	}
	return r, func() { _ = r.journal.Close(); r.box.Close(); unlock() }, nil
}

func (r *run) build(ctx context.Context, plan *suite.Plan) (err error) {
	if err := r.openBox(); err != nil {
		return err
	}
	if r.report.Fixtures, err = plan.VerifyFixtures(); err != nil {
		return err
	}
	toolchains, err := r.findToolchains(ctx, plan)
	if err != nil {
		return err
	}
	r.labels, r.cases = labels.Of(r.report), casesOf(plan, toolchains)
	if err := r.buildAll(ctx, plan); err != nil {
		return err
	}
	return r.openJournal()
}

// LockMachine waits until no other run measures here, unless told not to.
func LockMachine(ctx context.Context, noLock bool, progress Progress) (release func(), err error) {
	if noLock {
		return func() {}, nil
	}
	return store.LockMachine(ctx, func() {
		progress.Note("waiting for another run on this machine to end; --no-lock measures beside it")
	})
}
