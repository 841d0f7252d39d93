package main

import (
	"syscall"
	"testing"
	"time"
)

// SIGSTOP does what Ctrl-Z does, also to a process without a terminal.
func TestAStoppedRunDoesNotTimeOut(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	w.write("hold", "")
	run := w.run("--timeout", "5s")
	w.await("the second benchmark", func() bool { return w.has("holding") })
	w.must(run.Process.Signal(syscall.SIGSTOP))
	time.Sleep(6 * time.Second)
	w.must(run.Process.Signal(syscall.SIGCONT))
	time.Sleep(100 * time.Millisecond)
	w.release()
	run.ends(0)
}
