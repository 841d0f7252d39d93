// Package git asks the git command about the user's repository, without writing to it.
package git

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// Run gives what git prints in dir.
func Run(ctx context.Context, dir string, args ...string) (string, error) {
	return RunWith(ctx, dir, nil, args...)
}

// RunWith adds NAME=value entries to its environment.
func RunWith(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	// Each of these would write into the user's repository.
	options := []string{"--no-optional-locks", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "diff.autoRefreshIndex=false", "-c", "index.sparse=false"}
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
