// Package loads holds benchmarks whose use of resources is known.
package loads

import (
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
)

var kept []*int

// Churn does no I/O, but keeps the collector busy.
func Churn() int {
	kept = make([]*int, 1000)
	for i := range kept {
		kept[i] = new(int)
	}
	return len(kept)
}

// Copy reads n bytes, which no disk ever sees, and writes half of them.
func Copy(n int) error {
	file, err := os.OpenFile("/dev/zero", os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	buffer := make([]byte, n)
	if _, err = file.Read(buffer); err == nil {
		_, err = file.Write(buffer[:n/2])
	}
	return err
}

func touch(pages int) []byte {
	memory, _ := syscall.Mmap(-1, 0, pages*os.Getpagesize(), syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	_ = syscall.Madvise(memory, syscall.MADV_NOHUGEPAGE)
	for i := 0; i < len(memory); i += os.Getpagesize() {
		memory[i] = 1
	}
	return memory
}

// Leak keeps some pages for ever.
func Leak(pages int) int { return len(touch(pages)) }

// Spike holds some pages for a moment.
func Spike(pages int) error { return syscall.Munmap(touch(pages)) }

// Threads has four threads fault on some pages each. The threads end with the call.
func Threads(pages int) {
	var all sync.WaitGroup
	for i := 0; i < 4; i++ {
		all.Add(1)
		go func() {
			defer all.Done()
			runtime.LockOSThread()
			_ = Spike(pages)
		}()
	}
	all.Wait()
}

// Shell waits for a script.
func Shell(script string) error { return exec.Command("sh", "-c", script).Run() }

// Background starts a script, waits for its first byte and leaves it running.
func Background(script string) error {
	cmd := exec.Command("sh", "-c", script)
	output, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		return err
	}
	running = append(running, cmd)
	_, err := output.Read(make([]byte, 1))
	return err
}

var running []*exec.Cmd
