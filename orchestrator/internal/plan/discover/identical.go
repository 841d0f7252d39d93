package discover

import (
	"context"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/changes"
)

func (lister *Lister) buildPrograms(ctx context.Context) {
	if finder := lister.plan.Options.Changes; finder == nil || !finder.Unlisted {
		return
	}
	for _, l := range lister.listings {
		if l.Runtime.Via.Programs != nil && l.Err == nil {
			tell(lister.progress, "building "+l.entry.Title()+l.revision())
			l.built = l.programs(ctx)
		}
	}
}

// SpareIdentical tells the newest revision which of its programs are the same in all
// the others. They will not be measured, so their benchmarks need not be called for their names.
func SpareIdentical(ctx context.Context, newest *Lister, others ...*Lister) {
	if len(others) == 0 {
		return
	}
	for _, l := range newest.listings {
		for digest, program := range l.built {
			if !slices.ContainsFunc(others, func(other *Lister) bool {
				old := other.counterpart(l)
				return old == nil || !newest.plan.Options.Changes.Identical(ctx, old.side(old.built[digest]), l.side(program))
			}) {
				l.job.Identical = append(l.job.Identical, digest)
			}
		}
	}
}

// SpareAs spares the programs that another has.
func (lister *Lister) SpareAs(other *Lister) {
	for _, l := range lister.listings {
		if model := other.counterpart(l); model != nil {
			l.job.Identical = model.job.Identical
		}
	}
}

func (lister *Lister) counterpart(other *listing) *listing {
	for _, l := range lister.listings {
		if l.entry.Benchmark == other.entry.Benchmark && l.Runtime.Today() == other.Runtime.Today() && l.entry.Key() == other.entry.Key() {
			return l
		}
	}
	return nil
}

// programs gives the programs by digest. What fails here fails again when it is listed.
func (l *listing) programs(ctx context.Context) map[string]adapters.Program {
	job, programs := l.job, map[string]adapters.Program{}
	if l.Locate != nil {
		var err error
		if job.Implementation, err = l.Locate(); err != nil {
			return nil
		}
	}
	for _, program := range l.Runtime.Via.Programs(ctx, job) {
		programs[program.Build.Digest] = program
	}
	return programs
}

func (l *listing) side(program adapters.Program) changes.Side {
	return changes.Side{Revision: l.Runtime.Labels.Revision, Job: l.job, Program: program, Built: l.Build != ""}
}
