//go:build !linux

package usage

import (
	"errors"
	"time"

	"github.com/shirou/gopsutil/v3/process"
)

// listEvery is the time between two searches for descendants.
const listEvery = time.Second

// member is one process of a tree.
type member struct {
	process            *process.Process
	ended, hadChildren bool
	// ioErr is why the last reading has no I/O.
	ioErr error
}

func openMember(pid int) *member { return &member{process: &process.Process{Pid: int32(pid)}} }

func (m *member) read() (account, error) {
	times, err := m.process.Times()
	if err != nil {
		return account{}, err
	}
	memory, err := m.process.MemoryInfo()
	if err != nil {
		return account{}, err
	}
	var usage Usage
	usage, m.ioErr = readIO(m.process.Pid)
	usage.CPUNs, usage.RSSBytes = (times.User+times.System)*1e9, float64(memory.RSS)
	exists, _ := process.PidExists(m.process.Pid)
	m.ended = !exists
	return account{Usage: usage}, nil
}

func (m *member) peakRSSBytes() (float64, error) { return 0, errors.ErrUnsupported }

func (m *member) close() {}

func (t *Tree) count() (counters, error) {
	return nil, errors.New("hardware counters are read only on Linux")
}

// newcomers finds the processes that have started since it last looked.
type newcomers struct {
	seen   map[int32]bool
	listed time.Time
}

func watchNewcomers() *newcomers { return new(newcomers) }

// parents maps each new process to its parent.
func (n *newcomers) parents() map[int]int {
	if time.Since(n.listed) < listEvery {
		return nil
	}
	pids, _ := process.Pids() // The next search makes up for a failed one.
	parents, seen := map[int]int{}, map[int32]bool{}
	for _, pid := range pids {
		if seen[pid] = true; n.seen[pid] {
			continue
		}
		if parent, err := (&process.Process{Pid: pid}).Ppid(); err == nil {
			parents[int(pid)] = int(parent)
		}
	}
	n.seen, n.listed = seen, time.Now()
	return parents
}

func (n *newcomers) close() {}

// housekeeping is empty, as I/O is not counted by thread here.
type housekeeping struct {
	pid    int
	dotnet bool
}

func (*housekeeping) read() Usage { return Usage{} }

func (*housekeeping) close() {}
