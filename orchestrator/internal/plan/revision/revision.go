// Package revision adds git commits to a plan, so that old and new code are measured
// in the same rounds.
//
// Two runs an hour apart differ by what the machine did in that hour. So a commit is
// exported into a tree of its own, which the adapters furnish with the dependencies that
// it declares. It is lent the newest benchmark files, and is watched while it is listed
// and tried, to prove that it opens none of today's code. Each of its benchmarks then
// joins the case of its namesake with the label revision, as a contender like any other.
//
// The user's repository is only read: checkout, index and list of worktrees stay as
// they are.
package revision

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/discover"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/git"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// Commit is a revision to measure.
type Commit struct {
	Ref string
	// Label is its revision label, and names its runtimes NAME@LABEL. A commit without
	// one takes the place of today's tree, so that it is compared with the labelled ones.
	Label string
}

// CommitError is a commit whose benchmarks cannot be read.
type CommitError struct {
	Ref string
	Err error
}

func (e *CommitError) Error() string { return "--against " + e.Ref + ": " + e.Err.Error() }
func (e *CommitError) Unwrap() error { return e.Err }

// Options say what to attach.
type Options struct {
	Commits []Commit
	// WithoutToday leaves out today's tree, as a commit without a label also does.
	WithoutToday bool
	// All revisions run the same suite and benchmark files: those of the commit BenchmarksOf, or else of
	// the newest, or failing that of the oldest. SameBenchmarks insists on the checkout's, and with
	// OwnBenchmarks each revision runs its own.
	BenchmarksOf                  string
	SameBenchmarks, OwnBenchmarks bool
	Progress                      discover.Progress
}

// comparison is the state of one Attach.
type comparison struct {
	Options
	plan *suite.Plan
	// prefix is the plan's folder within the checkout.
	prefix             string
	checkout           adapters.Tree
	ignored, untracked []string
	// adapters are those of today's runtimes.
	adapters []*adapters.Adapter
	// revisions are those that are measured, of which head is the newest and base the oldest.
	revisions []*revision
	// lender has the benchmarks that all of them run, and is nil if each runs its own.
	today, head, base, lender *revision
	trees                     []*tree
}

// revision is a commit, or the checkout if it has no hash.
type revision struct {
	Commit
	hash string
	// ancestors counts the commits before it.
	ancestors int
	tree      *tree
	// suite is not listed. It is nil if it cannot be read, and then unreadable says why.
	suite      *suite.Plan
	unreadable error
	benchmarks benchmarkFiles
	// sides are made when first needed, by the revision whose benchmarks they have.
	sides map[*revision]*side
}

// Attach puts the contenders of each commit beside today's. It takes a plan that is
// not yet listed, and leaves it listed. Unless there is an error, the caller runs
// cleanup once measuring is over.
func Attach(ctx context.Context, plan *suite.Plan, options Options) (cleanup func(), err error) {
	if plan.Builtin {
		return nil, errors.New("--against needs benchmarks in a git repository, and this suite is built in; name yours, or ./... for those of this project")
	}
	c := &comparison{Options: options, plan: plan}
	if c.checkout.Root, c.prefix, err = locate(ctx, plan.Dir); err != nil {
		return nil, err
	}
	cleanup = func() {
		for _, t := range c.trees {
			t.remove()
		}
	}
	if err = c.readRevisions(ctx); err == nil {
		err = c.pair(ctx)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		cleanup()
		return nil, err
	}
	if c.head == c.today {
		c.warnOfSameCode(ctx)
	}
	return cleanup, nil
}

func (c *comparison) readRevisions(ctx context.Context) (err error) {
	for _, runtime := range c.plan.Runtimes {
		c.adapters = append(c.adapters, runtime.Via)
	}
	if err := c.readCheckout(ctx); err != nil {
		return err
	}
	c.today = &revision{tree: &tree{Tree: c.checkout}, suite: new(*c.plan), benchmarks: c.benchmarksIn(c.checkout), sides: map[*revision]*side{}}
	for _, commit := range c.Commits {
		r, err := c.readCommit(ctx, commit)
		if err != nil {
			return err
		}
		if c.revisions = append(c.revisions, r); commit.Label != "" {
			c.plan.Against = r.hash
		}
	}
	byAge := slices.SortedStableFunc(slices.Values(c.revisions), func(a, b *revision) int { return a.ancestors - b.ancestors })
	c.base, c.head = byAge[0], byAge[len(byAge)-1]
	if !c.WithoutToday && !slices.ContainsFunc(c.Commits, func(commit Commit) bool { return commit.Label == "" }) {
		c.head, c.revisions = c.today, append(c.revisions, c.today)
	}
	switch {
	case c.SameBenchmarks:
		c.lender = c.today
	case c.OwnBenchmarks:
	case c.BenchmarksOf == "" || c.BenchmarksOf == c.head.hash:
		c.lender = c.head
	default:
		c.lender, err = c.readCommit(ctx, Commit{Ref: c.BenchmarksOf})
	}
	return err
}

func (c *comparison) readCommit(ctx context.Context, commit Commit) (r *revision, err error) {
	r = &revision{Commit: commit, sides: map[*revision]*side{}}
	if r.hash, err = resolve(ctx, c.checkout.Root, commit.Ref); err != nil {
		return nil, err
	}
	if len(c.Commits) > 1 {
		count, _ := git.Run(ctx, c.checkout.Root, "rev-list", "--count", r.hash, "--")
		r.ancestors, _ = strconv.Atoi(strings.TrimSpace(count))
	}
	if r.tree, err = c.unpack(ctx, r.hash, ""); err == nil {
		err = c.shareFixtures(r.tree)
	}
	if err != nil {
		return nil, &CommitError{commit.Ref, err}
	}
	r.benchmarks = c.benchmarksIn(r.tree.Tree)
	r.suite, r.unreadable = c.suiteIn(r.tree)
	return r, nil
}

// warnOfSameCode tells of a comparison that can show only noise.
func (c *comparison) warnOfSameCode(ctx context.Context) {
	if changed, err := git.Run(ctx, c.checkout.Root, "diff", "--numstat", c.base.hash, "--"); err == nil && changed == "" && len(c.untracked) == 0 {
		c.warn(schema.Warning{
			Code: "same-code", Message: "old and new are the same code: no file differs, unless git ignores it",
			Advice: "the ratios say nothing about a change in the code. To measure committed work, name an earlier revision, such as HEAD~1 or main",
		})
	}
}

func (c *comparison) warn(warnings ...schema.Warning) {
	c.plan.Warnings = lists.Distinct(c.plan.Warnings, warnings)
}

// projects gives each language of the catalog once.
func (c *comparison) projects() (projects []*adapters.Project) {
	for _, adapter := range c.plan.Options.Adapters {
		if adapter.Project != nil && !slices.Contains(projects, adapter.Project) {
			projects = append(projects, adapter.Project)
		}
	}
	return projects
}
