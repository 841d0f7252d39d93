package study

import (
	"sync"
	"sync/atomic"
)

// Locks increments a field safely, with no other goroutine competing.
type Locks struct {
	gate         sync.Mutex
	readerWriter sync.RWMutex
	count        int
	atomicCount  atomic.Int32
}

func NewLocks() *Locks { return new(Locks) }

func Lock(state *Locks) int {
	state.gate.Lock()
	defer state.gate.Unlock()
	state.count++
	return state.count
}

func WriteLock(state *Locks) int {
	state.readerWriter.Lock()
	defer state.readerWriter.Unlock()
	state.count++
	return state.count
}

func Atomic(state *Locks) int32 { return state.atomicCount.Add(1) }
