package limits

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// OnAllCores works on the items, as many at once as there are cores. It hands a panic on to
// its caller: in a goroutine, one would end the program with the exit code of a failed gate.
func OnAllCores[T any](items []T, work func(int, T)) {
	var workers sync.WaitGroup
	var failure atomic.Value
	slots := make(chan struct{}, Cores())
	for i, item := range items {
		slots <- struct{}{}
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(fmt.Sprintf("%v\n\n%s", cause, debug.Stack()))
				}
				<-slots
			}()
			work(i, item)
		})
	}
	if workers.Wait(); failure.Load() != nil {
		panic(failure.Load())
	}
}
