package changes

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/git"
)

// difference is a file that is not the same in two trees.
type difference struct {
	// name is its path from the top, with slashes.
	name string
	// committed is false if neither revision has it in git.
	committed bool
}

// differing compares the files as they lie there, and leaves out only what git ignores.
func (f *Finder) differing(ctx context.Context, old, today Side) ([]difference, error) {
	found := once(f, func() (found outcome[[]difference]) {
		oldRoot, oldNames, oldErr := f.files(ctx, old)
		root, names, err := f.files(ctx, today)
		for name, committed := range oldNames {
			if names != nil {
				names[name] = names[name] || committed
			}
		}
		for name, committed := range names {
			if !sameEntry(filepath.Join(oldRoot, name), filepath.Join(root, name)) {
				found.value = append(found.value, difference{name, committed})
			}
		}
		found.err = cmp.Or(oldErr, err)
		return found
	}, "differing", old.Job.Dir, today.Job.Dir)
	return found.value, found.err
}

// files says of each file in a side's tree whether its revision has it in git.
func (f *Finder) files(ctx context.Context, side Side) (root string, names map[string]bool, err error) {
	if root, err = f.root(ctx, side); err != nil {
		return "", nil, err
	}
	if side.Revision == "" && side.Job.Dir != f.Dir {
		return "", nil, errors.New("it is neither the checkout nor a named revision")
	}
	committed, err := git.Run(ctx, f.Dir, "ls-tree", "-r", "-z", "--name-only", "--full-tree", cmp.Or(side.Revision, "HEAD"), "--")
	var others string
	if err == nil && side.Revision == "" {
		others, err = git.Run(ctx, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	}
	names = map[string]bool{}
	for i, list := range []string{others, committed} {
		for name := range strings.SplitSeq(list, "\x00") {
			names[name] = i == 1
		}
	}
	delete(names, "")
	return root, names, err
}

// sameEntry compares files, links, or the folders of submodules. It is false if one cannot be read.
func sameEntry(a, b string) bool {
	infoA, errA := os.Lstat(a)
	infoB, errB := os.Lstat(b)
	switch {
	case errA != nil || errB != nil:
		return os.IsNotExist(errA) && os.IsNotExist(errB)
	case infoA.Mode().Type() != infoB.Mode().Type():
		return false
	case infoA.IsDir():
		return !slices.ContainsFunc(append(namesIn(a), namesIn(b)...), func(name string) bool {
			return name != ".git" && !sameEntry(filepath.Join(a, name), filepath.Join(b, name))
		})
	case infoA.Mode().IsRegular():
		return infoA.Size() == infoB.Size() && sumOfFile(a) == sumOfFile(b)
	}
	targetA, errA := os.Readlink(a)
	targetB, errB := os.Readlink(b)
	return errA == nil && errB == nil && targetA == targetB
}

func namesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// sumOfFile gives a file that cannot be read a sum that no other has.
func sumOfFile(path string) string {
	sum, _, err := walk.Sum(path)
	if err != nil {
		return path + ": " + err.Error()
	}
	return string(sum[:])
}
