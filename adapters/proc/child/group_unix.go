//go:build unix

package child

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// guardScript kills its own process group when its input ends, which the kernel
// brings about however the orchestrator dies. An orphaned group that holds a
// suspended process is sent SIGHUP first.
const guardScript = `trap '' HUP INT TERM; read _; kill -9 0`

// Group is a set of processes, with their descendants, that are suspended and
// ended together and that never outlive the orchestrator.
type Group struct {
	guard    *exec.Cmd
	lifeline io.Closer
	// mutex keeps a signal from being sent once Close has given up the group's id.
	mutex  sync.Mutex
	closed bool
}

// NewGroup starts an empty group.
func NewGroup() (*Group, error) {
	guard := exec.Command("/bin/sh", "-c", guardScript)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, fmt.Errorf("starting the guard of a process group: %w", err)
	}
	return &Group{guard: guard, lifeline: lifeline}, nil
}

// Start starts cmd as a member of the group.
func (g *Group) Start(cmd *exec.Cmd) error {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Setpgid, cmd.SysProcAttr.Pgid = true, g.guard.Process.Pid
	cmd.Env = append(cmd.Environ(), marker())
	return cmd.Start()
}

// Suspend freezes every member.
func (g *Group) Suspend() error {
	if err := g.signal(syscall.SIGSTOP); err != nil {
		return err
	}
	return syscall.Kill(g.guard.Process.Pid, syscall.SIGCONT)
}

// Resume undoes Suspend.
func (g *Group) Resume() error { return g.signal(syscall.SIGCONT) }

// Kill ends every member. The group cannot be used again.
func (g *Group) Kill() {
	// This fails only when nothing is left to kill.
	_ = g.signal(syscall.SIGKILL)
}

// Close kills the group and releases it. The guard is reaped last, so that the
// group's id cannot pass to a stranger while we may still signal it.
func (g *Group) Close() {
	g.Kill()
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if !g.closed {
		g.closed = true
		_ = g.lifeline.Close()
		_ = g.guard.Wait()
	}
}

func (g *Group) signal(signal syscall.Signal) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.closed {
		return os.ErrProcessDone
	}
	return syscall.Kill(-g.guard.Process.Pid, signal)
}
