package usage

import (
	"strconv"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v3/cpu"
	"golang.org/x/sys/unix"
)

// roomSoFar reads the clocks of the CPUs that we may use.
func roomSoFar() (r room, known bool) {
	var allowed unix.CPUSet
	times, err := cpu.Times(true)
	if err != nil || len(times) == 0 || unix.SchedGetaffinity(0, &allowed) != nil {
		return room{}, false
	}
	for _, t := range times {
		if id, err := strconv.Atoi(strings.TrimPrefix(t.CPU, "cpu")); err == nil && allowed.IsSet(id) {
			r.idle += time.Duration((t.Idle + t.Iowait) * float64(time.Second))
		}
	}
	for _, who := range []int{unix.RUSAGE_SELF, unix.RUSAGE_CHILDREN} {
		var used unix.Rusage
		_ = unix.Getrusage(who, &used) // It fails only for an unknown who.
		r.ours += time.Duration(used.Utime.Nano() + used.Stime.Nano())
	}
	return r, true
}
