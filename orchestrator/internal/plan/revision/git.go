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

func git(ctx context.Context, dir string, args ...string) (string, error) {
	return gitWith(ctx, dir, nil, args...)
}

func gitWith(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	// Each of these would write into the user's repository.
	options := []string{"-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "diff.autoRefreshIndex=false", "-c", "index.sparse=false"}
	command := exec.CommandContext(ctx, "git", append(options, args...)...)
	command.Dir = dir
	// A git hook inherits these, and they would override dir.
	command.Env = slices.DeleteFunc(command.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	command.Env = append(command.Env, env...)
	var complaint bytes.Buffer
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git: %w: %s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	return string(output), nil
}

// locate finds the top of the repository that holds dir, and dir's path within it.
func locate(ctx context.Context, dir string) (top, prefix string, err error) {
	output, err := git(ctx, dir, "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return "", "", fmt.Errorf("comparing revisions needs git, and benchmarks inside a git repository: %w", err)
	}
	top, prefix, _ = strings.Cut(strings.TrimSuffix(output, "\n"), "\n")
	return filepath.Clean(top), filepath.Clean(prefix), nil
}

func resolve(ctx context.Context, top, ref string) (commit string, err error) {
	if ref != "" && !strings.HasPrefix(ref, "-") && !strings.HasPrefix(ref, "^") {
		if output, err := git(ctx, top, "rev-parse", "--verify", "--quiet", ref+"^{commit}"); err == nil {
			return strings.TrimSpace(output), nil
		}
	}
	return "", fmt.Errorf("%q is no commit in %s; name a branch, tag or commit, and in a shallow clone fetch it first", ref, top)
}

// paths runs a command that lists paths.
func paths(ctx context.Context, dir, command string, args ...string) ([]string, error) {
	listing, err := git(ctx, dir, append([]string{command, "-z"}, args...)...)
	return strings.FieldsFunc(listing, func(r rune) bool { return r == 0 }), err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
