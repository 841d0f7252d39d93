package revision

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/git"
)

// locate finds the top of the repository that holds dir, and dir's path within it.
func locate(ctx context.Context, dir string) (top, prefix string, err error) {
	output, err := git.Run(ctx, dir, "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return "", "", fmt.Errorf("comparing revisions needs git, and benchmarks inside a git repository: %w", err)
	}
	top, prefix, _ = strings.Cut(strings.TrimSuffix(output, "\n"), "\n")
	return filepath.Clean(top), filepath.Clean(prefix), nil
}

func resolve(ctx context.Context, top, ref string) (commit string, err error) {
	if ref != "" && !strings.HasPrefix(ref, "-") && !strings.HasPrefix(ref, "^") {
		if output, err := git.Run(ctx, top, "rev-parse", "--verify", "--quiet", ref+"^{commit}"); err == nil {
			return strings.TrimSpace(output), nil
		}
	}
	return "", fmt.Errorf("%q is no commit in %s; name a branch, tag or commit, and in a shallow clone fetch it first", ref, top)
}

// paths runs a command that lists paths.
func paths(ctx context.Context, dir, command string, args ...string) ([]string, error) {
	listing, err := git.Run(ctx, dir, append([]string{command, "-z"}, args...)...)
	return strings.FieldsFunc(listing, func(r rune) bool { return r == 0 }), err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
