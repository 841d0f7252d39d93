package revision

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
)

// tree is where a revision's files lie for the length of a run.
type tree struct {
	adapters.Tree
	lock *flock.Flock
}

// readCheckout takes for ignored what a project forgot to ignore, such as installed packages, or the
// caches that CI keeps in hidden folders.
func (c *comparison) readCheckout(ctx context.Context) error {
	top := c.checkout.Root
	others := []string{"--others", "--exclude-standard", "--exclude=orchestrate-report*", "--exclude=.*/"}
	for _, project := range c.projects() {
		for _, pattern := range project.Leftovers {
			others = append(others, "--exclude="+pattern)
		}
	}
	cache, _ := toolchain.CacheDir()
	if inner, inside := c.checkout.Inner(walk.Resolved(cache)); inside {
		others = append(others, "--exclude=/"+filepath.ToSlash(inner))
	}
	tracked, trackedErr := paths(ctx, top, "ls-files", "--recurse-submodules")
	untracked, untrackedErr := paths(ctx, top, "ls-files", others...)
	ignored, ignoredErr := paths(ctx, top, "ls-files", append(others, "--ignored", "--directory")...)
	for _, name := range ignored {
		c.ignored = append(c.ignored, strings.TrimSuffix(name, "/"))
	}
	c.untracked = untracked
	c.checkout.Files = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(append(tracked, untracked...)))), func(name string) bool {
		info, err := os.Lstat(filepath.Join(top, name))
		return err != nil || info.IsDir()
	})
	return errors.Join(trackedErr, untrackedErr, ignoredErr)
}

// unpack gives a new tree with a commit's files, or with the checkout's if commit is empty.
// Trees that will hold different files need different purposes.
func (c *comparison) unpack(ctx context.Context, commit, purpose string) (*tree, error) {
	t, err := newTree(c.checkout.Root, commit+"\x00"+purpose)
	if err != nil {
		return nil, err
	}
	c.trees = append(c.trees, t)
	if commit == "" {
		t.Files = slices.Clone(c.checkout.Files)
		err = walk.CopyFiles(c.checkout.Root, t.Root, t.Files)
	} else if err = export(ctx, c.checkout.Root, commit, t.Root, t.Root+".index"); err == nil {
		err = fs.WalkDir(os.DirFS(t.Root), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				t.Files = append(t.Files, name)
			}
			return err
		})
	}
	return t, errors.Join(err, os.MkdirAll(filepath.Join(t.Root, c.prefix), 0o755), os.WriteFile(t.Root+adapters.TreeMark, nil, 0o600))
}

// newTree gives the same content the same empty place in every run, since Go and others
// key their caches by path. Runs at the same time get a place each.
func newTree(top, content string) (*tree, error) {
	cache, err := toolchain.CacheDir()
	if err != nil {
		return nil, err
	}
	trees, digest := filepath.Join(cache, "trees"), sha256.Sum256([]byte(top+"\x00"+content))
	err = os.MkdirAll(trees, 0o750)
	for slot := 1; err == nil; slot++ {
		place := filepath.Join(walk.Resolved(trees), fmt.Sprintf("%x-%d", digest[:6], slot))
		t := &tree{adapters.Tree{Root: filepath.Join(place, filepath.Base(top))}, flock.New(place + ".lock")}
		var free bool
		if free, err = t.lock.TryLock(); free {
			// A run that was killed may have left its tree.
			if err = errors.Join(os.RemoveAll(place), os.Mkdir(place, 0o750)); err == nil {
				return t, nil
			}
			t.remove()
		}
	}
	return nil, fmt.Errorf("cannot make room for the old code (%w); set ORCHESTRATE_CACHE to a folder that you can write", err)
}

func (t *tree) remove() {
	_ = os.RemoveAll(filepath.Dir(t.Root))
	_ = t.lock.Close()
}
