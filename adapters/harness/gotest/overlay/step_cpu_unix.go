//go:build unix

package testing

import "syscall"

func stepCPUNs() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It cannot fail for the caller itself.
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// stepPreemptions counts the times that the kernel took a CPU from this process.
func stepPreemptions() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return int64(usage.Nivcsw) //nolint:unconvert // It has 32 bits on some systems.
}
