package launcher

import (
	"cmp"
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
	"github.com/orchestrate/orchestrate/schema"
)

// slackBytes allows for the kernel's count of pages, which is approximate.
const slackBytes = 2 << 20

// meter takes the readings of one launch at a time.
type meter struct {
	io, status *kernel.ProcFile
	before     kernel.IO
	ioErr      error
	counters   *kernel.Counters
	// countersErr lasts: counters that failed to open are not tried again.
	countersErr  error
	ownPeakBytes float64
	// adopts is true when the orphans of a command become our children.
	adopts bool
}

func newMeter() *meter {
	return &meter{
		io: kernel.OpenProc("self/io"), status: kernel.OpenProc("self/status"),
		adopts: unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == nil,
	}
}

// alone reaps the orphans that have ended, and says whether none is left.
func (m *meter) alone() bool {
	for {
		if pid, err := unix.Wait4(-1, nil, unix.WNOHANG, nil); pid <= 0 {
			return m.adopts && errors.Is(err, unix.ECHILD)
		}
	}
}

func (m *meter) begin() {
	if m.countersErr == nil {
		m.counters, m.countersErr = kernel.CountLaunch(kernel.Hardware)
	}
	var size int
	m.before, size, m.ioErr = m.readIO()
	m.before.ReadBytes += float64(size)
}

// readIO also gives the size of that very read, which the next one includes.
func (m *meter) readIO() (io kernel.IO, size int, err error) {
	text, err := m.io.Read()
	if err == nil {
		io, err = kernel.ParseIO(text)
	}
	return io, len(text), err
}

func (m *meter) end(state *os.ProcessState, reply *Reply) {
	after, _, err := m.readIO()
	err = cmp.Or(m.ioErr, err)
	reply.record(schema.ReadBytes, after.ReadBytes-m.before.ReadBytes, err)
	reply.record(schema.WriteBytes, after.WriteBytes-m.before.WriteBytes, err)
	reply.record(schema.OtherBytes, 0, kernel.ErrNoOtherBytes)

	var counts kernel.Counts
	if err = m.countersErr; err == nil {
		counts, err = m.counters.Read()
		m.counters.Close()
	}
	reply.record(schema.Cycles, counts.Cycles, err)
	reply.record(schema.Instructions, counts.Instructions, err)

	if state != nil {
		m.recordPeak(state, reply)
	}
}

// recordPeak trusts the kernel's figure only when it cannot be our own.
func (m *meter) recordPeak(state *os.ProcessState, reply *Reply) {
	usage, _ := state.SysUsage().(*syscall.Rusage)
	peak := float64(usage.Maxrss) * 1024
	var err error
	// Our own peak only rises, so an old reading is enough to reject a small one.
	if peak > m.ownPeakBytes+slackBytes {
		var status []byte
		if status, err = m.status.Read(); err == nil {
			m.ownPeakBytes, err = kernel.ParsePeakRSS(status)
		}
	}
	if reply.TooSmall = err == nil && peak <= m.ownPeakBytes+slackBytes; !reply.TooSmall {
		reply.record(schema.RSSBytes, peak, err)
	}
}
