package profiler

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/orchestrate/orchestrate/adapters/proc/kernel"
)

const (
	// meanPause varies, so that samples cannot fall into step with a loop.
	meanPause     = 250 * time.Microsecond
	pausesPerScan = 200
)

// hasten adds samples to a CPU profile until stop is called or the process ends. Go's own
// timers fire on the kernel's ticks, 250 times a second at most, which is too seldom to
// tell a change in one function. But it takes a sample on any SIGPROF, so this sends one
// to each thread that is running.
func hasten(ctx context.Context, pid int) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var sending sync.WaitGroup
	sending.Go(func() {
		threads := map[int]*kernel.ProcFile{}
		for pause := 0; ctx.Err() == nil && (pause%pausesPerScan > 0 || findThreads(pid, threads)); pause++ {
			length := unix.NsecToTimespec(int64(meanPause/2 + rand.N(meanPause)))
			_ = unix.Nanosleep(&length, nil) // time.Sleep would take a millisecond.
			for id, stat := range threads {
				if isRunning(stat) {
					_ = unix.Tgkill(pid, id, unix.SIGPROF) // It fails only if the thread has ended.
				}
			}
		}
		for _, stat := range threads {
			stat.Close()
		}
	})
	return func() { cancel(); sending.Wait() }
}

// findThreads adds the new ones, and says whether the process is still there.
func findThreads(pid int, threads map[int]*kernel.ProcFile) bool {
	entries, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, entry := range entries {
		if id, _ := strconv.Atoi(entry.Name()); threads[id] == nil {
			threads[id] = kernel.OpenProc(fmt.Sprintf("%d/task/%d/stat", pid, id))
		}
	}
	return err == nil
}

func isRunning(stat *kernel.ProcFile) bool {
	text, err := stat.Read()
	return err == nil && bytes.HasPrefix(text[bytes.LastIndexByte(text, ')')+1:], []byte(" R"))
}
