// Package child starts, steers and ends the processes that adapters launch. It is not an API.
//
// A child speaks the protocol of docs/protocol.md over two pipes of its own, so that
// nothing that a benchmark prints can be taken for a reply. It runs in a [Group] with
// its descendants, which is suspended between turns and never outlives us, however we end.
package child

import (
	"context"
	"errors"
	"io"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/box"
	"github.com/orchestrate/orchestrate/adapters/proc/watch"
)

// outputGrace is how long a grandchild may hold a dead child's output open.
const outputGrace = 200 * time.Millisecond

// Command is how to launch a built benchmark.
type Command struct {
	Path string
	Args []string
	// Env holds what the adapter needs, as NAME=value. The runtime's env wins over it.
	Env []string
	// Stdout, if set, also receives all that Run's program writes to standard output.
	Stdout io.Writer
	// Teardown, if set, is how long a Program's process may take to clean up and
	// exit once its requests end. Without it the process is killed at once.
	Teardown time.Duration
	// ProfileArgs go before Args, and ProfileEnv after Env, in a process that is profiled.
	ProfileArgs, ProfileEnv []string
	// Profiler, if set, takes the place of the protocol's own requests for profiles.
	Profiler func(Link) adapters.Profiler
	// Watch, if set, follows the process.
	Watch *watch.Watch
	// Coverage, if set, is asked for in a Program's process that is watched.
	Coverage *Coverage
}

// Prepare returns the command in the job's folder and environment.
func (c Command) Prepare(job adapters.Job) *exec.Cmd {
	cmd := exec.Command(c.Path, c.Args...)
	cmd.Dir = job.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	for _, name := range slices.Sorted(maps.Keys(job.Runtime.Env)) {
		cmd.Env = append(cmd.Env, name+"="+job.Runtime.Env[name])
	}
	cmd.WaitDelay = outputGrace
	return cmd
}

// Run runs a program to its end, within the job's timeout, and returns what it
// printed. Nothing that it started is left running.
func Run(ctx context.Context, job adapters.Job, command Command) (string, error) {
	group, err := NewGroup()
	if err != nil {
		return "", err
	}
	defer group.Close()
	output := NewOutput(job.Runtime)
	cmd := command.Prepare(job)
	cmd.Stdout, cmd.Stderr = output, output
	if command.Stdout != nil {
		cmd.Stdout = io.MultiWriter(output, command.Stdout)
	}
	wait, err := command.Watch.Start(cmd, group.Starter(ctx))
	if err != nil {
		return "", err
	}
	err = within(ctx, job.Timeout, func() { kill(group, cmd) }, wait)
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	return output.String(), err
}

// Starter starts members of the group in the box that is around the context.
func (g *Group) Starter(ctx context.Context) func(*exec.Cmd) error {
	return func(cmd *exec.Cmd) error { return box.Of(ctx).Start(cmd, g.Start) }
}

// ProgramName is what a program is called on every system, such as cmd for CMD.EXE.
func ProgramName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

// kill also ends a program that has left its group.
func kill(group *Group, cmd *exec.Cmd) {
	group.Kill()
	_ = cmd.Process.Kill()
}
