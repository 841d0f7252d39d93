package testing

import "syscall"

// stepTimes is not a local, which would be allocated inside the benchmark's count.
var stepTimes struct{ created, exited, system, user syscall.Filetime }

func stepCPUNs() int64 {
	t := &stepTimes
	self, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(self, &t.created, &t.exited, &t.system, &t.user) // It cannot fail for the caller itself.
	high, low := int64(t.system.HighDateTime)+int64(t.user.HighDateTime), int64(t.system.LowDateTime)+int64(t.user.LowDateTime)
	return (high<<32 + low) * 100
}

func stepPreemptions() int64 { return 0 }
