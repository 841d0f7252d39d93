package usage

import (
	"os"
	"runtime"
	"testing"
	"time"
)

func TestOnlyACompilersThreadsCount(t *testing.T) {
	own := []int{os.Getpid()}
	readAs := func(name string) float64 {
		done := make(chan float64)
		go func() {
			runtime.LockOSThread() // The thread ends with the goroutine.
			if err := os.WriteFile("/proc/thread-self/comm", []byte(name), 0); err != nil {
				t.Error(err)
			}
			time.Sleep(time.Millisecond)
			done <- new(compilers).read(own)
		}()
		return <-done
	}
	if before, other, compiler := new(compilers).read(own), readAs("worker"), readAs("C2 CompilerThre"); before != 0 || other != 0 || compiler <= 0 {
		t.Errorf("got %v at first, %v with a worker and %v with a compiler", before, other, compiler)
	}
}
