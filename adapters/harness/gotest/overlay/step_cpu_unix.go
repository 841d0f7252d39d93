//go:build unix

package testing

import "syscall"

func stepCPUNs() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It cannot fail for the caller itself.
	return usage.Utime.Nano() + usage.Stime.Nano()
}
