// Package revision adds git commits to a plan, so that old and new code are measured
// in the same rounds.
//
// Two runs an hour apart differ by what the machine did in that hour. So a commit is
// exported into a tree of its own, and its benchmarks are found there: by its suite,
// by today's if it has none, or by searching it. Each joins the case of its namesake
// with the label revision, and from there on is a contender like any other.
//
// The user's repository is only read: checkout, index and list of worktrees stay as
// they are.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/discover"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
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
	// SameBenchmarks gives each commit today's suite and benchmark files.
	SameBenchmarks bool
	Progress       discover.Progress
}

// Attach puts the contenders of each commit beside today's. It takes a plan that is
// not yet listed, and leaves it listed. Unless there is an error, the caller runs
// cleanup once measuring is over.
func Attach(ctx context.Context, plan *suite.Plan, options Options) (cleanup func(), err error) {
	if plan.Builtin {
		return nil, errors.New("--against needs benchmarks in a git repository, and this suite is built in; name yours, or ./... for those of this project")
	}
	top, prefix, err := locate(ctx, plan.Dir)
	if err != nil {
		return nil, err
	}
	var trees []*tree
	removeAll := func() {
		for _, t := range trees {
			t.remove()
		}
	}
	defer func() {
		if err != nil {
			removeAll()
		}
	}()
	var sides []side
	for _, commit := range options.Commits {
		hash, err := resolve(ctx, top, commit.Ref)
		if err != nil {
			return nil, err
		}
		t, err := newTree(top, prefix, hash)
		if err != nil {
			return nil, err
		}
		trees = append(trees, t)
		old, err := t.plan(ctx, plan, options.SameBenchmarks)
		if err != nil {
			return nil, &CommitError{commit.Ref, err}
		}
		if sides = append(sides, side{old, commit.Label}); commit.Label != "" {
			plan.Against = hash
		}
	}
	replaced := slices.ContainsFunc(sides, func(s side) bool { return s.label == "" })
	if !replaced && !options.WithoutToday {
		sides = append(sides, side{plan: plan})
		plan.Warnings = append(plan.Warnings, sameCodeWarnings(ctx, top, plan.Against)...)
	}
	if merge(plan, sides); len(plan.Cases) == 0 {
		return nil, errors.New("these commits have none of the benchmarks; --same-benchmarks gives them today's benchmark files")
	}
	if err := discover.List(ctx, plan, options.Progress); err != nil {
		return nil, err
	}
	if replaced || !options.WithoutToday {
		markUnpaired(plan, options)
	}
	return removeAll, nil
}

// plan exports the commit and finds the benchmarks that it has in the place of today's.
func (t *tree) plan(ctx context.Context, today *suite.Plan, sameBenchmarks bool) (*suite.Plan, error) {
	if err := export(ctx, t.top, t.commit, t.root, t.index()); err != nil {
		return nil, err
	}
	dir := filepath.Join(t.root, t.prefix)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	if err := errors.Join(shareNodeModules(ctx, today, t.top, t.root), shareFixtures(today, t.root, t.prefix)); err != nil {
		return nil, err
	}
	if sameBenchmarks {
		if err := t.copyBenchmarks(ctx, today); err != nil {
			return nil, err
		}
	}
	fence := t.fence(today.Dir)
	if err := fence.redirectFiles(today.Fixtures); err != nil {
		return nil, err
	}
	old, err := read(ctx, today, dir, sameBenchmarks)
	if err != nil {
		return nil, err
	}
	fence.redirectPlan(old)
	for _, warning := range old.Warnings {
		if !slices.Contains(today.Warnings, warning) {
			today.Warnings = append(today.Warnings, warning)
		}
	}
	return old, checkFixtures(today, old)
}

func read(ctx context.Context, today *suite.Plan, dir string, todaysSuite bool) (*suite.Plan, error) {
	options := today.Options
	options.Earlier = true
	path := filepath.Join(dir, today.Suite.Name)
	switch {
	case today.Discovered:
		old, err := discover.In(ctx, dir, options)
		if errors.Is(err, discover.ErrNone) {
			return &suite.Plan{}, nil
		}
		return old, err
	case todaysSuite || today.OfFiles || !exists(path):
		return today.ReadIn(dir)
	}
	old, err := suite.Load(path, options)
	if err != nil {
		return nil, fmt.Errorf("the suite at that revision: %w; --same-benchmarks uses today's", err)
	}
	return old, nil
}

func checkFixtures(plan, old *suite.Plan) error {
	pinned := map[string]string{}
	for _, fixture := range plan.Fixtures {
		pinned[fixture.Name] = fixture.SHA256
	}
	for _, fixture := range old.Fixtures {
		if digest, shared := pinned[fixture.Name]; shared && digest != fixture.SHA256 {
			return fmt.Errorf("the fixture %s was different then, so old and new would not do the same work; change a fixture in a commit of its own, and compare against that", fixture.Name)
		}
	}
	return nil
}
