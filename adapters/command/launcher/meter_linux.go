package launcher

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters/kernel"
	"github.com/orchestrate/orchestrate/schema"
)

// floorSlackBytes allows for the kernel's count of pages, which is approximate.
const floorSlackBytes = 256 << 10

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

// shrink lowers our peak memory, below which a command's cannot be seen. It hands
// back the pages that merely mirror our executable, and then resets the peak.
// Whatever fails here only leaves that floor higher.
func (m *meter) shrink() {
	maps, _ := os.ReadFile("/proc/self/maps")
	self, _ := os.Executable()
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		var access string
		_, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &access)
		if err == nil && access == "r-xp" && strings.HasSuffix(line, self+"\n") {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED)
		}
	}
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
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
		peak, err := m.peakRSSBytes(state)
		reply.record(schema.RSSBytes, peak, err)
	}
}

// peakRSSBytes trusts the kernel's figure only when it cannot be our own.
func (m *meter) peakRSSBytes(state *os.ProcessState) (float64, error) {
	status, err := m.status.Read()
	if err != nil {
		return 0, err
	}
	floor, err := kernel.ParsePeakRSS(status)
	if err != nil {
		return 0, err
	}
	floor += floorSlackBytes
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok && float64(usage.Maxrss)*1024 > floor {
		return float64(usage.Maxrss) * 1024, nil
	}
	return 0, fmt.Errorf("the command stayed under %.1f MiB, and Linux cannot tell so little from the memory of the process that launched it", floor/(1<<20))
}
