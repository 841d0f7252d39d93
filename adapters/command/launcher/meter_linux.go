package launcher

import (
	"cmp"
	"os"
	"syscall"

	"github.com/orchestrate/orchestrate/adapters/kernel"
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
	countersErr error
}

func newMeter() *meter {
	return &meter{io: kernel.OpenProc("self/io"), status: kernel.OpenProc("self/status")}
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
	status, readErr := m.status.Read()
	own, parseErr := kernel.ParsePeakRSS(status)
	usage, _ := state.SysUsage().(*syscall.Rusage)
	peak, err := float64(usage.Maxrss)*1024, cmp.Or(readErr, parseErr)
	if reply.TooSmall = err == nil && peak <= own+slackBytes; !reply.TooSmall {
		reply.record(schema.RSSBytes, peak, err)
	}
}
