//go:build go1.21 && unix

package harness

import (
	"syscall"
	"time"
)

var epoch = time.Now()

func nowNs() int64 { return int64(time.Since(epoch)) }

func cpuNs() int64 {
	var usage syscall.Rusage
	exitOn(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}
