package usage

import (
	"bytes"
	"fmt"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
)

// processorField is where stat has the last CPU, counting from the field after the name.
const processorField = 36

// thread is the scheduler's view of one thread of a child.
type thread struct {
	id              int
	dir             string
	schedstat, stat *kernel.ProcFile
	// ranNs and waitedNs are the totals as last read.
	ranNs, waitedNs float64
}

func threadIDs(pid int) []int {
	ids, _ := listIDs(fmt.Sprintf("/proc/%d/task", pid)) // An ended process has none.
	return ids
}

func openThread(pid, id int) *thread {
	dir := fmt.Sprintf("%d/task/%d/", pid, id)
	return &thread{id: id, dir: dir, schedstat: kernel.OpenProc(dir + "schedstat")}
}

// advance returns how long the thread ran, and waited to run, since the last call.
func (t *thread) advance() (ranNs, waitedNs float64, alive bool) {
	text, err := t.schedstat.Read()
	fields := bytes.Fields(text)
	if err != nil || len(fields) < 2 {
		return 0, 0, false
	}
	ranBefore, waitedBefore := t.ranNs, t.waitedNs
	t.ranNs, _ = strconv.ParseFloat(string(fields[0]), 64)
	t.waitedNs, _ = strconv.ParseFloat(string(fields[1]), 64)
	return t.ranNs - ranBefore, t.waitedNs - waitedBefore, true
}

func (t *thread) lastCPU() (cpu int, known bool) {
	if t.stat == nil {
		t.stat = kernel.OpenProc(t.dir + "stat")
	}
	text, err := t.stat.Read()
	fields := bytes.Fields(text[bytes.LastIndexByte(text, ')')+1:])
	if err != nil || len(fields) <= processorField {
		return 0, false
	}
	cpu, err = strconv.Atoi(string(fields[processorField]))
	return cpu, err == nil
}

// confine limits the thread to one CPU until release is called. A thread that was
// not allowed there, by its program or its user, is left alone.
func (t *thread) confine(cpu int) (release func()) {
	var allowed, only unix.CPUSet
	only.Set(cpu)
	if unix.SchedGetaffinity(t.id, &allowed) != nil || !allowed.IsSet(cpu) || unix.SchedSetaffinity(t.id, &only) != nil {
		return nil
	}
	// This fails only if the thread has ended.
	return func() { _ = unix.SchedSetaffinity(t.id, &allowed) }
}

func (t *thread) close() {
	t.schedstat.Close()
	if t.stat != nil {
		t.stat.Close()
	}
}
