//go:build amd64 || arm64

package watch

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	options     = unix.PTRACE_O_TRACESYSGOOD | unix.PTRACE_O_TRACECLONE | unix.PTRACE_O_TRACEEXEC | unix.PTRACE_O_EXITKILL
	syscallStop = unix.SIGTRAP | 0x80
	// childDumped is the last of the codes for a process that has ended.
	childDumped = 3
	// stoppedStatus is the low byte of a stopped process's status.
	stoppedStatus = 0x7f
)

// tracer is the one thread that the kernel lets steer a process.
type tracer struct {
	*Watch
	pid, group int
	memory     *os.File
	// covered holds the byte under each breakpoint.
	covered map[uint64]byte
	written map[string]bool
}

func (w *Watch) start(cmd *exec.Cmd, start func(*exec.Cmd) error) (func() error, error) {
	ours := os.Environ()
	w.Args, w.Dir = append([]string{cmd.Path}, cmd.Args[1:]...), cmd.Dir
	w.Env = slices.DeleteFunc(cmd.Environ(), func(entry string) bool { return slices.Contains(ours, entry) || entry == "PWD="+cmd.Dir })
	if w.Paths == nil {
		w.Paths = map[string]Use{}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Ptrace: true}
	started, ended := make(chan error), make(chan struct{})
	go func() {
		// The thread ends with this function, and takes along whatever it still traces.
		runtime.LockOSThread()
		err := start(cmd)
		if started <- err; err == nil {
			t := &tracer{Watch: w, pid: cmd.Process.Pid, covered: map[uint64]byte{}, written: map[string]bool{}}
			t.follow()
			close(ended)
		}
	}()
	if err := <-started; err != nil {
		w.Args, w.Hindered = nil, true
		return nil, err
	}
	return func() error {
		// To wait earlier would take the stops of the process from the tracer.
		<-ended
		return cmd.Wait()
	}, nil
}

// waited is the start of the kernel's siginfo_t, for a child.
type waited struct {
	_, _, code, _, thread, _, status int32
}

// awaitStop takes a thread's stop, or the end of any but the first thread. That one may
// be killed at any moment, and its end is for cmd.Wait.
func (t *tracer) awaitStop(thread, flags int) (_ unix.WaitStatus, err error) {
	var info unix.Siginfo
	if flags |= unix.WSTOPPED | unix.WALL; thread != t.pid {
		flags |= unix.WEXITED
	}
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		err = unix.Waitid(unix.P_PID, thread, &info, flags, nil)
	}
	if got := (*waited)(unsafe.Pointer(&info)); got.code > childDumped {
		return unix.WaitStatus(got.status<<8 | stoppedStatus), err
	}
	return 0, err
}

// follow returns when the process has ended, and leaves it to be waited for.
func (t *tracer) follow() {
	defer func() { _ = t.memory.Close() }()
	if err := t.attach(); err != nil {
		t.abandon("could not be watched: " + err.Error())
	}
	for {
		var info unix.Siginfo
		err := unix.Waitid(unix.P_PGID, t.group, &info, unix.WEXITED|unix.WNOWAIT|unix.WALL|unix.WNOTHREAD, nil)
		next := (*waited)(unsafe.Pointer(&info))
		switch thread := int(next.thread); {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			t.abandon("could not be watched to its end")
			return
		case thread == t.pid && next.code <= childDumped:
			return
		default:
			if status, _ := t.awaitStop(thread, unix.WNOHANG); status.Stopped() {
				// This fails only for a thread that has been killed meanwhile.
				_ = unix.PtraceSyscall(thread, int(t.stopped(thread, status)))
			}
		}
	}
}

// attach takes over a process that stands before its first instruction.
func (t *tracer) attach() (err error) {
	if t.group, err = unix.Getpgid(t.pid); err != nil {
		t.group = t.pid
		return err
	}
	_, err = t.awaitStop(t.pid, 0)
	if err := errors.Join(err, unix.PtraceSetOptions(t.pid, options), t.openMemory()); err != nil {
		return err
	}
	if err := t.plant(); err != nil {
		return err
	}
	return unix.PtraceSyscall(t.pid, 0)
}

func (t *tracer) openMemory() (err error) {
	_ = t.memory.Close()
	t.memory, err = os.OpenFile(fmt.Sprintf("/proc/%d/mem", t.pid), os.O_RDWR, 0)
	return err
}

// plant puts a breakpoint on each of the entries.
func (t *tracer) plant() error {
	addresses := slices.Sorted(maps.Keys(t.Entries))
	if len(addresses) == 0 {
		return nil
	} else if !Functions {
		return errors.ErrUnsupported
	}
	first := addresses[0]
	code := make([]byte, addresses[len(addresses)-1]-first+1)
	if _, err := t.memory.ReadAt(code, int64(first)); err != nil {
		return err
	}
	for _, address := range addresses {
		t.covered[address], code[address-first] = code[address-first], breakpoint
	}
	_, err := t.memory.WriteAt(code, int64(first))
	return err
}

// stopped deals with a thread's stop, and returns the signal that it is to get.
func (t *tracer) stopped(thread int, status unix.WaitStatus) unix.Signal {
	switch signal := status.StopSignal(); {
	case signal == syscallStop:
		t.inCall(thread)
	case status.TrapCause() == unix.PTRACE_EVENT_EXEC:
		if t.openMemory() != nil || len(t.Entries) > 0 {
			t.Unseen = startsProgram
		}
	case status.TrapCause() > 0, signal == unix.SIGSTOP: // A new thread begins with these.
	case signal != unix.SIGTRAP || !t.entered(thread):
		return signal
	}
	return 0
}

// entered lifts the breakpoint that a thread has met, if it is ours. Another thread may
// have met it too, and lifted it first.
func (t *tracer) entered(thread int) bool {
	var registers unix.PtraceRegs
	if unix.PtraceGetRegs(thread, &registers) != nil {
		return false
	}
	address := registers.PC() - 1
	original, ours := t.covered[address]
	if !ours {
		return false
	}
	t.Ran = append(t.Ran, t.Entries[address])
	registers.SetPC(address)
	if _, err := t.memory.WriteAt([]byte{original}, int64(address)); err != nil {
		t.abandon("could not be watched: " + err.Error())
	}
	_ = unix.PtraceSetRegs(thread, &registers)
	return true
}

func (t *tracer) abandon(reason string) {
	t.Unseen, t.Hindered = reason, true
	_ = unix.Kill(t.pid, unix.SIGKILL)
}
