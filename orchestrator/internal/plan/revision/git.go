package revision

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// git runs a command in dir. index, if set, takes the place of the user's index.
func git(ctx context.Context, dir, index string, args ...string) (string, error) {
	// A split index or a file monitor would write into the user's repository.
	options := []string{"-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.sparseCheckout=false"}
	command := exec.CommandContext(ctx, "git", append(options, args...)...)
	command.Dir = dir
	// A git hook inherits these, and they would override dir.
	command.Env = slices.DeleteFunc(command.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	if index != "" {
		command.Env = append(command.Env, "GIT_INDEX_FILE="+index)
	}
	var complaint bytes.Buffer
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(complaint.Bytes()))
	}
	return string(output), nil
}

// locate finds the top of the repository that holds dir, and dir's path within it.
func locate(ctx context.Context, dir string) (top, prefix string, err error) {
	output, err := git(ctx, dir, "", "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return "", "", fmt.Errorf("comparing revisions needs git, and benchmarks inside a git repository: %w", err)
	}
	top, prefix, _ = strings.Cut(strings.TrimSuffix(output, "\n"), "\n")
	return filepath.Clean(top), filepath.Clean(prefix), nil
}

func resolve(ctx context.Context, top, ref string) (commit string, err error) {
	if ref != "" && !strings.HasPrefix(ref, "-") && !strings.HasPrefix(ref, "^") {
		if output, err := git(ctx, top, "", "rev-parse", "--verify", "--quiet", ref+"^{commit}"); err == nil {
			return strings.TrimSpace(output), nil
		}
	}
	return "", fmt.Errorf("%q is no commit in %s; name a branch, tag or commit, and in a shallow clone fetch it first", ref, top)
}

// export writes a commit's files, and those of its checked-out submodules, into
// tree. git archive would not do: it obeys export-ignore, which often covers benchmarks.
func export(ctx context.Context, repository, commit, tree, index string) error {
	if _, err := git(ctx, repository, index, "read-tree", commit); err != nil {
		return err
	}
	if _, err := git(ctx, repository, index, "checkout-index", "--all", "--prefix="+filepath.ToSlash(tree)+"/"); err != nil {
		return err
	}
	listing, err := git(ctx, repository, index, "ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(listing, "\x00") {
		const submoduleMode = "160000 "
		entry, isSubmodule := strings.CutPrefix(entry, submoduleMode)
		details, path, _ := strings.Cut(entry, "\t")
		if !isSubmodule || !exists(filepath.Join(repository, path, ".git")) {
			continue
		}
		pinned, _, _ := strings.Cut(details, " ")
		if err := export(ctx, filepath.Join(repository, path), pinned, filepath.Join(tree, path), index); err != nil {
			return fmt.Errorf("submodule %s: %w", path, err)
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
