// Package watch sees what a process depends on: the files that it touches, and which
// of its functions it enters. It is not an API.
//
// It uses ptrace, and so works on Linux alone, with any runtime and with no help from
// the program. A watched process is slow, and is never measured.
package watch

import "os/exec"

// Watch follows one process at a time, and adds up what they use. Read that once they have ended.
type Watch struct {
	// Entries names, by address, the functions of the executable to look out for.
	Entries map[uint64]string

	Seen
	// Hindered is true once a process could not start or go on because it was watched.
	Hindered bool
}

// Seen is what a process did.
type Seen struct {
	// Args begins with the program's path. It is empty if no process was watched.
	Args []string
	// Env holds what the process got beside our own environment.
	Env []string
	Dir string
	// Paths are absolute, with their links, and need not exist. Those that the process
	// first wrote itself are left out, and so are /proc and /sys.
	Paths map[string]Use
	// Ran names the Entries that it entered.
	Ran []string
	// Parts has, for each source file of which the runtime tells it, a sum of just the code that ran.
	Parts map[string]string
	// Unseen, if set, says what it did that cannot be followed, as in "starts another program".
	Unseen string
}

// Use is what a process did with a path.
type Use struct {
	// Opens counts its attempts to open it. With none, it only asked about it.
	Opens int
	// Listed is true if it read the names in this folder.
	Listed bool
}

// Start runs start, which must start cmd in a process group that holds no other watched
// process. The caller runs wait in the place of cmd.Wait. A nil Watch only starts it.
// The error wraps errors.ErrUnsupported on a system that cannot watch.
func (w *Watch) Start(cmd *exec.Cmd, start func(*exec.Cmd) error) (wait func() error, err error) {
	if w == nil {
		return cmd.Wait, start(cmd)
	}
	return w.start(cmd, start)
}
