package usage

import "github.com/shirou/gopsutil/v3/process"

// CPUTimes is how long a process has run its own code and the kernel's, in seconds.
type CPUTimes struct{ User, System float64 }

// TimesOf is zero where it cannot be read. It moves in steps of 10 ms or more.
func TimesOf(pid int) CPUTimes {
	times, err := (&process.Process{Pid: int32(pid)}).Times()
	if err != nil {
		return CPUTimes{}
	}
	return CPUTimes{times.User, times.System}
}

// KernelShareSince is the kernel's part of the CPU time since an earlier reading, or nil if there was none.
func (now CPUTimes) KernelShareSince(before CPUTimes) *float64 {
	user, system := now.User-before.User, now.System-before.System
	if user+system <= 0 {
		return nil
	}
	return new(system / (user + system))
}

// ResidentBytes is the memory of a process at this moment, or nil.
func ResidentBytes(pid int) *float64 {
	memory, err := (&process.Process{Pid: int32(pid)}).MemoryInfo()
	if pid == 0 || err != nil {
		return nil
	}
	return new(float64(memory.RSS))
}
