//go:build go1.21

package harness

import (
	"syscall"
	"unsafe"
)

// time.Now ticks too coarsely on Windows to time a batch.
var (
	kernel32           = syscall.NewLazyDLL("kernel32.dll")
	performanceCounter = kernel32.NewProc("QueryPerformanceCounter")
	ticksPerSecond     = query(kernel32.NewProc("QueryPerformanceFrequency"))
	// answer is not a local, which would be allocated on every query.
	answer int64
)

func query(procedure *syscall.LazyProc) int64 {
	_, _, _ = syscall.SyscallN(procedure.Addr(), uintptr(unsafe.Pointer(&answer)))
	return answer
}

func nowNs() int64 {
	ticks := query(performanceCounter)
	return ticks/ticksPerSecond*1e9 + ticks%ticksPerSecond*1e9/ticksPerSecond
}

func cpuNs() int64 {
	var created, exited, system, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess()
	exitOn(syscall.GetProcessTimes(self, &created, &exited, &system, &user))
	return filetimeNs(system) + filetimeNs(user)
}

func filetimeNs(span syscall.Filetime) int64 {
	return (int64(span.HighDateTime)<<32 | int64(span.LowDateTime)) * 100
}
