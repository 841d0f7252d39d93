package revision

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/git"
)

// export writes a commit's files into tree as the checkout would have them: with the same sparse
// patterns, LFS pointers and submodules. git archive would not do: it obeys export-ignore, which
// often covers benchmarks.
func export(ctx context.Context, repository, commit, tree, index string, env ...string) error {
	if err := cmp.Or(os.MkdirAll(tree, 0o755), os.RemoveAll(index)); err != nil {
		return err
	}
	env = append(env, "GIT_INDEX_FILE="+index)
	inTree := func(args ...string) (string, error) {
		return git.RunWith(ctx, repository, env, append([]string{"--work-tree=" + tree}, args...)...)
	}
	large, _ := paths(ctx, repository, "ls-files", ":(attr:filter=lfs)") // A submodule may have no checkout.
	// read-tree fetches what a partial clone lacks in one go.
	unpack := []string{"read-tree", "--reset", "-u", "--no-recurse-submodules", commit}
	whole := slices.DeleteFunc(slices.Clone(large), func(name string) bool { return isPointer(filepath.Join(repository, name)) })
	if len(whole) < len(large) {
		unpack = append([]string{"-c", "filter.lfs.process=", "-c", "filter.lfs.smudge=", "-c", "filter.lfs.required=false"}, unpack...)
	}
	if _, err := inTree(unpack...); err != nil {
		return err
	}
	for _, name := range whole {
		if path := filepath.Join(tree, name); isPointer(path) && os.Remove(path) == nil {
			if _, err := inTree("checkout-index", "--", name); err != nil {
				return err
			}
		}
	}
	listing, err := inTree("ls-files", "--stage", "-z")
	for entry := range strings.SplitSeq(listing, "\x00") {
		const submoduleMode = "160000 "
		if entry, isSubmodule := strings.CutPrefix(entry, submoduleMode); isSubmodule && err == nil {
			details, path, _ := strings.Cut(entry, "\t")
			pinned, _, _ := strings.Cut(details, " ")
			if err = exportSubmodule(ctx, repository, pinned, tree, path, index); err != nil {
				err = fmt.Errorf("submodule %s: %w", path, err)
			}
		}
	}
	return err
}

func isPointer(path string) bool {
	const start = "version https://git-lfs."
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, int64(len(start))))
	return string(text) == start
}

// exportSubmodule leaves out one that was never checked out. A commit that a shallow one
// lacks is fetched beside the tree, and not into the user's repository.
func exportSubmodule(ctx context.Context, parent, commit, tree, path, index string) error {
	repository := filepath.Join(parent, path)
	if !exists(filepath.Join(repository, ".git")) {
		// One that has moved or gone is still stored under its name.
		key, _ := git.Run(ctx, tree, "config", "--file", ".gitmodules", "--name-only", "--fixed-value", "--get-regexp", `\.path$`, path)
		name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(key), "submodule."), ".path")
		store, _ := git.Run(ctx, parent, "rev-parse", "--path-format=absolute", "--git-path", "modules/"+name)
		if store = strings.TrimSpace(store); name == "" || exists(repository) || !exists(store) {
			return nil
		}
		repository = store
	}
	tree = filepath.Join(tree, path)
	env := []string{"GIT_WORK_TREE=" + repository}
	if _, err := git.RunWith(ctx, repository, env, "cat-file", "-e", commit); err != nil {
		fetched, err := os.MkdirTemp(filepath.Dir(index), "objects")
		objects, _ := git.RunWith(ctx, repository, env, "rev-parse", "--path-format=absolute", "--git-path", "objects")
		env = append(env, "GIT_OBJECT_DIRECTORY="+fetched, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+strings.TrimSpace(objects))
		if err == nil {
			_, err = git.RunWith(ctx, repository, append(env, "GIT_TERMINAL_PROMPT=0"), "-c", "fetch.negotiationAlgorithm=noop",
				"fetch", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules", "origin", commit)
		}
		if err != nil {
			return fmt.Errorf("it lacks the commit %.10s; fetch that there (%w)", commit, err)
		}
	}
	return export(ctx, repository, commit, tree, index, env...)
}
