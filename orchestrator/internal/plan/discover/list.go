package discover

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/limits"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

// Progress tells the user what is being built or listed. It may be nil.
type Progress interface {
	Step(text string, remaining time.Duration)
}

func tell(progress Progress, text string) {
	if progress != nil {
		progress.Step(text, 0)
	}
}

// listing is one implementation in a suite's entry, and what it turns out to stand for.
type listing struct {
	suite.Contender
	entry *suite.Case
	job   adapters.Job
	// whole is true if the filter selects the entry by its own name, and so all that it lists.
	whole bool
	// discovered is true if no user wrote the entry, so that it may turn out to hold nothing.
	discovered bool
	// benchmarks is empty if it stands for none, or has failed.
	benchmarks []adapters.Listed
	// built holds its programs by digest, if they are to be compared before they are listed.
	built map[string]adapters.Program
}

func (l *listing) revision() string {
	if l.Runtime.Labels.Revision == "" {
		return ""
	}
	return " at " + l.Runtime.Labels.Revision
}

// Builds says whether List would build anything.
func Builds(plan *suite.Plan) bool {
	return slices.ContainsFunc(plan.Cases, func(c suite.Case) bool {
		return slices.ContainsFunc(c.Contenders, func(contender suite.Contender) bool { return contender.Build != "" || contender.Lists() })
	})
}

// List runs a plan's build commands, gives each benchmark that another harness lists a
// case of its own, and applies the filter to those. Call it once. An implementation
// that cannot be built or listed stays in the plan with its error.
func List(ctx context.Context, plan *suite.Plan, progress Progress) error {
	return Begin(ctx, plan, progress).Finish(ctx)
}

// Lister is List in two steps, between which the plans of several revisions can be compared.
type Lister struct {
	plan     *suite.Plan
	hint     *hint
	listings []*listing
	progress Progress
}

// Begin runs the build commands.
func Begin(ctx context.Context, plan *suite.Plan, progress Progress) *Lister {
	lister := &Lister{plan: plan, hint: hintFor(plan), progress: progress}
	lister.listings = listingsOf(ctx, plan, lister.hint.wanted)
	runBuilds(ctx, lister.listings, progress)
	lister.buildPrograms(ctx)
	return lister
}

// Finish does the rest.
func (lister *Lister) Finish(ctx context.Context) error {
	if listAll(ctx, lister.listings, lister.progress); ctx.Err() != nil {
		return ctx.Err()
	}
	return regroup(lister.plan, lister.listings, lister.hint.refused)
}

// Names is List for a plan that will not be measured. It runs only the build commands
// that names depend on.
func Names(ctx context.Context, plan *suite.Plan, progress Progress) error {
	for _, c := range plan.Cases {
		for i := range c.Contenders {
			if contender := &c.Contenders[i]; !contender.Lists() {
				contender.Build, contender.Locate = "", nil
			}
		}
	}
	return List(ctx, plan, progress)
}

// WithOutput adds what a failing child printed, for an error that no row will show.
func WithOutput(err error) error {
	if failure, ok := errors.AsType[*adapters.Failure](err); ok && strings.TrimSpace(failure.Output) != "" {
		return fmt.Errorf("%w\n%s", err, strings.TrimSpace(failure.Output))
	}
	return err
}

func listingsOf(ctx context.Context, plan *suite.Plan, wanted func(string, bool) bool) []*listing {
	finders := map[*suite.Runtime]func() (adapters.Toolchain, error){}
	for _, r := range plan.Runtimes {
		finders[r] = sync.OnceValues(func() (adapters.Toolchain, error) { return r.Via.Find(ctx, r.Runtime) })
	}
	var listings []*listing
	for i := range plan.Cases {
		entry := &plan.Cases[i]
		whole := plan.Filter.All() || !plan.Discovered && plan.Filter.Selects(entry.Benchmark, entry.Params, entry.Group)
		for _, contender := range entry.Contenders {
			var toolchain adapters.Toolchain
			if contender.Err == nil && (contender.Build != "" || contender.Lists()) {
				toolchain, contender.Err = finders[contender.Runtime]()
				if contender.MayMakeProgram() {
					contender.Err = nil // It is looked for again after the build.
				}
			}
			l := &listing{Contender: contender, entry: entry, whole: whole, discovered: plan.Discovered, job: contender.Job(plan, entry.Params, toolchain)}
			if !whole && !l.Pinned {
				l.job.Wanted = wanted
			}
			listings = append(listings, l)
		}
	}
	return listings
}

func listAll(ctx context.Context, listings []*listing, progress Progress) {
	limits.OnAllCores(listings, func(i int, l *listing) {
		if l.Err != nil || ctx.Err() != nil {
			return
		}
		if l.Lists() {
			tell(progress, fmt.Sprintf("listing %s%s (%d of %d)", l.entry.Title(), l.revision(), i+1, len(listings)))
		}
		l.job.Progress = func(step string) { tell(progress, step+l.revision()) }
		l.Err = l.list(ctx)
	})
}

// list leaves a benchmark that the earlier code did not have without a name or an error.
func (l *listing) list(ctx context.Context) (err error) {
	earlier := l.Runtime.Labels.Revision != ""
	if l.Locate != nil {
		if l.job.Implementation, err = l.Locate(); err != nil && earlier && l.Build == "" {
			return nil
		} else if err != nil {
			return fmt.Errorf("after the build: %w", err)
		}
	}
	if l.Lists() {
		if l.benchmarks, err = l.Runtime.Via.List(ctx, l.job); err != nil {
			l.benchmarks = nil
			if (earlier || l.discovered) && errors.Is(err, adapters.ErrNoBenchmark) {
				return nil
			}
			return err
		}
	}
	if len(l.benchmarks) == 0 && l.job.Wanted == nil {
		l.benchmarks = []adapters.Listed{{Params: l.entry.Params, Implementation: l.job.Implementation}}
	}
	return nil
}
