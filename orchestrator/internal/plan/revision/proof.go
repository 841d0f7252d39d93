package revision

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/discover"
)

// prove watches the checkout while a commit's side is at work, and fails if that opened today's
// code: it would then be compared with itself, and always pass. The system does not say who opened
// a file, and it may have been an editor. So it is a fault only if a second attempt opens it too.
func (c *comparison) prove(ctx context.Context, s *side, work func()) (err error) {
	if s.watched == nil && s.revision != c.today {
		if s.watched, err = c.todaysCode(ctx, s); err != nil {
			return err
		}
	}
	opened := slices.DeleteFunc(openedDuring(s.watched, work), func(path string) bool {
		inner, _ := c.checkout.Inner(path)
		return walk.SameContent(path, filepath.Join(s.tree.Root, inner))
	})
	if len(opened) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	// It takes a new tree, since adapters remember what they have listed.
	twin := &side{revision: s.revision, lender: s.lender, loan: s.loan}
	if err := c.prepare(ctx, twin); err != nil {
		return err
	}
	opened = openedDuring(opened, func() {
		twin.lister = discover.Begin(ctx, twin.plan, c.Progress)
		twin.list(ctx)
		c.launchEach(ctx, twin)
	})
	if len(opened) == 0 {
		return ctx.Err()
	}
	return fmt.Errorf("the code of %s loaded %s, which is today's, so a slowdown would go unseen. "+
		"Reach it by a path from the benchmark or from the suite's folder, with a build that makes it if git does not hold it", s.revision.Ref, abridge(opened))
}

// todaysCode lists the files of the checkout that a commit does not have, and the programs that
// were built there. Inputs that every side is given are left out, and so are tools and their caches.
func (c *comparison) todaysCode(ctx context.Context, s *side) (files []string, err error) {
	cache, _ := toolchain.CacheDir()
	shared := append(slices.Clone(s.shared), cache)
	for _, fixture := range c.plan.Fixtures {
		shared = append(shared, fixture.Path)
	}
	for _, runtime := range s.plan.Runtimes {
		if found, err := runtime.Via.Find(ctx, runtime.Runtime); err == nil {
			shared = append(shared, found.Path, strings.TrimSuffix(filepath.Dir(found.Path), string(filepath.Separator)+"bin"))
		}
	}
	for _, each := range s.plan.Cases {
		for _, param := range each.Params {
			shared = append(shared, param.Text)
		}
	}
	for i, path := range shared {
		shared[i] = walk.Resolved(path)
	}
	changed, err := paths(ctx, c.checkout.Root, "diff", "--name-only", "--no-renames", s.revision.hash, "--")
	for i, name := range slices.Concat(changed, c.untracked, c.ignored) {
		isIgnored := i >= len(changed)+len(c.untracked)
		if isIgnored && strings.Contains("/"+name, "/.") {
			continue
		}
		_ = filepath.WalkDir(filepath.Join(c.checkout.Root, name), func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			isShared := slices.Contains(shared, path)
			if entry.IsDir() && (isShared || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules") {
				return fs.SkipDir
			}
			if info, err := entry.Info(); err == nil && !isShared && info.Mode().IsRegular() && (!isIgnored || isProgram(info)) {
				files = append(files, path)
			}
			return nil
		})
	}
	return files, err
}
