package generator

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// wakeTime is about what an idle CPU takes to wake.
const wakeTime = 150 * time.Microsecond

// alarm is a timer of the kernel's. Go's own round every wait up to a millisecond,
// which is longer than many a response takes.
type alarm struct {
	file  *os.File
	raw   syscall.RawConn
	early time.Duration
}

func newAlarm(spin bool) (*alarm, error) {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("timerfd_create", err)
	}
	a := &alarm{file: os.NewFile(uintptr(fd), "alarm")}
	if spin {
		a.early = wakeTime
	}
	a.raw, err = a.file.SyscallConn()
	return a, err
}

// sleep may end early. However short, it goes through Go's poller, so that responses are read meanwhile.
func (a *alarm) sleep(length time.Duration) {
	set := false
	_ = a.raw.Read(func(fd uintptr) (over bool) {
		over, set = set, true
		return over || unix.TimerfdSettime(int(fd), 0, &unix.ItimerSpec{Value: unix.NsecToTimespec(int64(max(1, length-a.early)))}, nil) != nil
	})
}

func (a *alarm) close() { _ = a.file.Close() }
