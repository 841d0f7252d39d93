package usage

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
)

// tickNs is the unit of the times in /proc, which is fixed for all programs.
const tickNs = 1e7

var errOtherBytes = kernel.ErrNoOtherBytes

// member is one process of a tree. It reads /proc itself because gopsutil opens
// each file anew, counts CPU time in ticks and misses cached reads.
type member struct {
	pid             int
	stat, statm, io *kernel.ProcFile
	lastIO          kernel.IO
	ended           bool
	hadChildren     bool
	// ioErr is why the last reading has no I/O.
	ioErr error
}

func openMember(pid int) *member {
	dir := strconv.Itoa(pid)
	return &member{pid: pid, stat: kernel.OpenProc(dir + "/stat"), statm: kernel.OpenProc(dir + "/statm"), io: kernel.OpenProc(dir + "/io")}
}

func (m *member) read() (account, error) {
	stat, err := parseStat(m.stat.Read())
	if err != nil {
		return account{}, err
	}
	m.ended, m.hadChildren = stat.ended, stat.childFaults > 0
	ownNs, err := cpuTimeNs(m.pid)
	if err != nil {
		return account{}, err
	}
	statm, err := m.statm.Read()
	if err != nil {
		return account{}, err
	}
	m.readIO()
	return account{parent: stat.parent, Usage: Usage{
		CPUNs:      ownNs + stat.childrenNs,
		RSSBytes:   numbers(statm, 2)[1] * float64(os.Getpagesize()),
		ReadBytes:  m.lastIO.ReadBytes,
		WriteBytes: m.lastIO.WriteBytes,
	}}, nil
}

func (m *member) readIO() {
	var text []byte
	if text, m.ioErr = m.io.Read(); m.ioErr == nil {
		m.lastIO, m.ioErr = kernel.ParseIO(text)
	}
}

// cpuTimeNs is how long all threads of a process have run.
func cpuTimeNs(pid int) (float64, error) {
	var clock unix.Timespec
	// The id is the one that clock_getcpuclockid(3) gives.
	if _, _, errno := unix.RawSyscall(unix.SYS_CLOCK_GETTIME, uintptr(^int32(pid)<<3|2), uintptr(unsafe.Pointer(&clock)), 0); errno != 0 {
		return 0, errno
	}
	return float64(clock.Nano()), nil
}

func (m *member) peakRSSBytes() (float64, error) {
	status, err := kernel.ReadProc(strconv.Itoa(m.pid) + "/status")
	if err != nil {
		return 0, err
	}
	return kernel.ParsePeakRSS(status)
}

func (m *member) close() {
	m.stat.Close()
	m.statm.Close()
	m.io.Close()
}

// procStat is the part of /proc/<pid>/stat that we use.
type procStat struct {
	parent                         int
	ended                          bool
	ownNs, childrenNs, childFaults float64
}

func parseStat(text []byte, err error) (procStat, error) {
	if err != nil {
		return procStat{}, err
	}
	// The second field is the program's name, which may hold any character.
	rest := bytes.TrimSpace(text[bytes.LastIndexByte(text, ')')+1:])
	if len(rest) == 0 {
		return procStat{}, fmt.Errorf("unexpected process status %q", text)
	}
	// The fields are numbered as in proc_pid_stat(5), where the state is the third.
	values := numbers(rest[1:], 17)
	field := func(n int) float64 { return values[n-4] }
	return procStat{
		parent:      int(field(4)),
		ended:       rest[0] == 'Z' && field(20) <= 1,
		childFaults: field(11),
		ownNs:       (field(14) + field(15)) * tickNs,
		childrenNs:  (field(16) + field(17)) * tickNs,
	}, nil
}

// numbers returns the first count words of a line in which the kernel prints only numbers.
func numbers(line []byte, count int) []float64 {
	values := make([]float64, 0, count)
	for word := range bytes.FieldsSeq(line) {
		value, _ := strconv.ParseFloat(string(word), 64)
		if values = append(values, value); len(values) == count {
			break
		}
	}
	return values[:count]
}
