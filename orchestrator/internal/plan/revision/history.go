package revision

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/git"
)

// Repository answers questions about commits.
type Repository struct {
	// Top is the folder of the checkout.
	Top string
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (Repository, error) {
	top, _, err := locate(ctx, dir)
	return Repository{top}, err
}

// Resolve gives the full hash of a branch, tag or commit.
func (r Repository) Resolve(ctx context.Context, ref string) (string, error) {
	return resolve(ctx, r.Top, ref)
}

// Subject is the first line of a commit's message.
func (r Repository) Subject(ctx context.Context, commit string) (string, error) {
	subject, err := git.Run(ctx, r.Top, "show", "--no-patch", "--no-show-signature", "--format=%s", commit, "--")
	return strings.TrimSpace(subject), err
}

// Line lists commits from first to last, each a parent of the next. At a merge it
// takes the first parent that descends from first.
func (r Repository) Line(ctx context.Context, first, last string) ([]string, error) {
	listing, err := git.Run(ctx, r.Top, "rev-list", "--ancestry-path", "--parents", first+".."+last, "--")
	if err != nil {
		return nil, err
	}
	parents := map[string][]string{}
	for entry := range strings.Lines(listing) {
		hashes := strings.Fields(entry)
		parents[hashes[0]] = hashes[1:]
	}
	line := []string{last}
	for commit := last; commit != first; line = append(line, commit) {
		i := slices.IndexFunc(parents[commit], func(parent string) bool { return parent == first || parents[parent] != nil })
		if i < 0 {
			return nil, fmt.Errorf("%.10s is no ancestor of %.10s; name the older commit first, or the one that git merge-base gives, and fetch all of a shallow clone", first, last)
		}
		commit = parents[commit][i]
	}
	slices.Reverse(line)
	return line, nil
}

// Branches gives the fork point and the tip of each branch that a commit merged into parent.
func (r Repository) Branches(ctx context.Context, commit, parent string) (branches [][2]string, err error) {
	parents, err := git.Run(ctx, r.Top, "rev-parse", commit+"^@")
	if err != nil {
		return nil, err
	}
	for _, tip := range strings.Fields(parents) {
		// Unrelated histories have no fork point, and so nothing to compare their tip with.
		fork, _ := git.Run(ctx, r.Top, "merge-base", parent, tip)
		if fork = strings.TrimSpace(fork); fork != "" && fork != tip {
			branches = append(branches, [2]string{fork, tip})
		}
	}
	return branches, ctx.Err()
}
