package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters/build/outline"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile/assemble"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy"
	"github.com/orchestrate/orchestrate/schema"
)

// profileCase gives each contender a profile, or a note that says why it has none.
func (r *run) profileCase(ctx context.Context, index int) error {
	mc := r.cases[index]
	var willing []*contender
	for _, c := range mc.activeContenders() {
		if !c.program.Profiles {
			c.lacksProfile(errors.ErrUnsupported)
		} else {
			willing = append(willing, c)
		}
	}
	r.options.Progress.Step(fmt.Sprintf("profiling %s (%d of %d)", mc.title, index+1, len(r.cases)), r.profilingLeft(index))
	together := max(1, len(willing))
	if r.report.Settings.Schedule == schema.ScheduleSequential {
		together = 1
	}
	for group := range slices.Chunk(willing, together) {
		if r.profileTogether(ctx, mc, group); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return checkUnchanged(willing)
}

func (r *run) profileTogether(ctx context.Context, mc *measuredCase, group []*contender) {
	taken := map[*contender][]assemble.Process{}
	set := r.engineSet(mc)
	// These are per contender. What follows the sampling is known only once a set has ended.
	spent, afterwards := time.Duration(0), 2*policy.AllocationSpan
	for later := 1; later > 0 && len(group) > 0; set.Index++ {
		start, count, sampled := time.Now(), time.Duration(len(group)), time.Duration(0)
		later = 0
		outcomes := set.Profile(ctx, engineContenders(group), func(warming time.Duration) (span time.Duration) {
			span, later = policy.ProfileSpan(set.Index, r.profileBudget(), spent, warming/count+afterwards)
			sampled = warming/count + span
			return span
		})
		if ctx.Err() != nil {
			return
		}
		took := time.Since(start) / count
		spent, afterwards = spent+took, max(0, took-sampled)
		for i, outcome := range outcomes {
			if outcome.Err != nil {
				group[i].lacksProfile(outcome.Err)
				delete(taken, group[i])
			} else {
				taken[group[i]] = append(taken[group[i]], assemble.Process{CPU: outcome.CPU, Allocations: outcome.Allocations, Span: outcome.Process})
			}
		}
		group = slices.DeleteFunc(slices.Clone(group), func(c *contender) bool { return taken[c] == nil })
	}
	for _, c := range group {
		var err error
		if c.Profile, err = assemble.Profile(taken[c]); err != nil {
			c.lacksProfile(err)
		} else {
			outline.Place(ctx, c.job.Dir, c.Profile.Functions)
		}
	}
}

func (c *contender) lacksProfile(reason error) {
	note := schema.Warning{Code: "no-profile", Message: "profiling it failed: " + reason.Error(), Advice: "the time can be used all the same"}
	if errors.Is(reason, errors.ErrUnsupported) {
		note.Message = "it has no profile: commands, services and some runtimes cannot be profiled, nor can a harness's own loop"
	}
	c.Notes = append(c.Notes, note)
}

func (r *run) profileBudget() time.Duration {
	return cmp.Or(r.options.ProfileBudget, policy.ProfileBudget)
}

func (r *run) profilingLeft(index int) (left time.Duration) {
	for _, mc := range r.cases[index:] {
		left += time.Duration(len(mc.activeContenders())) * r.profileBudget()
	}
	return left
}
