package discover

import (
	"context"
	"slices"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/changes"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// spareIdentical tells each listing which of its programs are the same in all revisions.
// They will not be measured, so their benchmarks need not be called for their names.
func spareIdentical(ctx context.Context, plan *suite.Plan, listings []*listing, progress Progress) {
	if plan.Options.Changes == nil || !plan.Options.Changes.Unlisted {
		return
	}
	revisions := map[any][]*listing{}
	for _, l := range listings {
		if key := [2]any{l.entry, l.Runtime.Today()}; l.Runtime.Via.Programs != nil {
			revisions[key] = append(revisions[key], l)
		}
	}
	for _, sides := range revisions {
		if len(sides) < 2 || slices.ContainsFunc(sides, func(l *listing) bool { return l.Err != nil }) {
			continue
		}
		tell(progress, "building "+sides[0].entry.Title()+" at each revision")
		programs := make([]map[string]adapters.Program, len(sides))
		var builders sync.WaitGroup
		for i, l := range sides {
			builders.Go(func() { programs[i] = l.programs(ctx) })
		}
		builders.Wait()
		last := len(sides) - 1
		var identical []string
		for digest, program := range programs[last] {
			same := true
			for i, old := range sides[:last] {
				same = same && plan.Options.Changes.Identical(ctx, old.side(programs[i][digest]), sides[last].side(program))
			}
			if same {
				identical = append(identical, digest)
			}
		}
		for _, l := range sides {
			l.job.Identical = identical
		}
	}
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
