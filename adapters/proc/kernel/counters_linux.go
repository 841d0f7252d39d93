package kernel

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Events selects the two things that are counted as cycles and instructions.
type Events struct {
	Type                 uint32
	Cycles, Instructions uint64
}

// Hardware selects the processor's own counters.
var Hardware = Events{unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_CPU_CYCLES, unix.PERF_COUNT_HW_INSTRUCTIONS}

// ErrCountersForbidden is returned where the system lets us count nothing.
var ErrCountersForbidden = errors.New("hardware counters are not permitted; set kernel.perf_event_paranoid to 2 or less, and let a container call perf_event_open")

var errNeverScheduled = errors.New("other programs held all the hardware counters")

// Counters count for some threads, and for all threads and processes that those
// start later.
type Counters struct{ groups []group }

// A group's two events are on the processor together, so that their ratio holds
// when the kernel takes turns with the counters.
type group struct {
	leader, follower int
	last             groupReading
}

// groupReading is laid out as perf_event_open(2) says for our read format.
type groupReading struct{ Events, EnabledNs, RunningNs, Cycles, Instructions uint64 }

// CountThreads starts counting now. It passes over threads that have ended.
func CountThreads(events Events, threads []int) (*Counters, error) {
	counters := new(Counters)
	for _, thread := range threads {
		if err := counters.open(events, thread, 0); err != nil && !errors.Is(err, unix.ESRCH) {
			counters.Close()
			return nil, explain(err)
		}
	}
	return counters, nil
}

// CountLaunch counts the next program that the calling thread starts, from its
// first instruction. The caller must be locked to its thread.
func CountLaunch(events Events) (*Counters, error) {
	counters := new(Counters)
	if err := counters.open(events, 0, unix.PerfBitDisabled|unix.PerfBitEnableOnExec); err != nil {
		return nil, explain(err)
	}
	return counters, nil
}

func (c *Counters) open(events Events, thread int, bits uint64) error {
	attr := unix.PerfEventAttr{
		Type:   events.Type,
		Config: events.Cycles,
		Size:   uint32(unsafe.Sizeof(unix.PerfEventAttr{})),
		// Most systems let users count only their own mode.
		Bits:        bits | unix.PerfBitInherit | unix.PerfBitExcludeKernel | unix.PerfBitExcludeHv,
		Read_format: unix.PERF_FORMAT_GROUP | unix.PERF_FORMAT_TOTAL_TIME_ENABLED | unix.PERF_FORMAT_TOTAL_TIME_RUNNING,
	}
	leader, err := unix.PerfEventOpen(&attr, thread, -1, -1, unix.PERF_FLAG_FD_CLOEXEC)
	if err != nil {
		return err
	}
	attr.Config = events.Instructions
	follower, err := unix.PerfEventOpen(&attr, thread, -1, leader, unix.PERF_FLAG_FD_CLOEXEC)
	if err != nil {
		return errors.Join(err, unix.Close(leader))
	}
	c.groups = append(c.groups, group{leader: leader, follower: follower})
	return nil
}

func explain(err error) error {
	switch {
	case errors.Is(err, unix.ENOENT), errors.Is(err, unix.EOPNOTSUPP), errors.Is(err, unix.ENODEV):
		return errors.New("this machine has no hardware counters, as is usual in a virtual one")
	case errors.Is(err, unix.EACCES), errors.Is(err, unix.EPERM):
		return ErrCountersForbidden
	}
	return fmt.Errorf("opening hardware counters: %w", err)
}

// Read returns what was counted since the last Read.
func (c *Counters) Read() (Counts, error) {
	var sum groupReading
	var buffer [unsafe.Sizeof(sum)]byte
	for i := range c.groups {
		group := &c.groups[i]
		if _, err := unix.Read(group.leader, buffer[:]); err != nil {
			return Counts{}, fmt.Errorf("reading hardware counters: %w", err)
		}
		var now groupReading
		if _, err := binary.Decode(buffer[:], binary.NativeEndian, &now); err != nil {
			return Counts{}, err
		}
		sum.EnabledNs += now.EnabledNs - group.last.EnabledNs
		sum.RunningNs += now.RunningNs - group.last.RunningNs
		sum.Cycles += now.Cycles - group.last.Cycles
		sum.Instructions += now.Instructions - group.last.Instructions
		group.last = now
	}
	return sum.scaled()
}

// scaled extends the counts from the time that they were on the processor to
// the whole time for which the threads ran.
func (r groupReading) scaled() (Counts, error) {
	if r.EnabledNs == 0 {
		return Counts{}, nil
	}
	if r.RunningNs == 0 {
		return Counts{}, errNeverScheduled
	}
	scale := float64(r.EnabledNs) / float64(r.RunningNs)
	return Counts{float64(r.Cycles) * scale, float64(r.Instructions) * scale}, nil
}

// Close stops counting.
func (c *Counters) Close() {
	for _, group := range c.groups {
		_, _ = unix.Close(group.follower), unix.Close(group.leader) // Nothing was written.
	}
	c.groups = nil
}
