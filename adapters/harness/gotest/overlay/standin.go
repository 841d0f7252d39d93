// Package testing holds the files that are added to the standard package of that
// name while a test binary is built. They let one benchmark run batch by batch, as
// docs/protocol.md asks, under go test's own timer. It is not an API.
//
// Their names start with "step", as do the names that they declare, to stay clear of
// the package's own. They import only the standard library, and must compile with Go 1.21.
//
// This file is not added. It stands in for what they use of the real package, so that
// they are compiled and vetted here like any other code.
package testing

import (
	"runtime"
	"sync/atomic"
	"time"
)

// B has the fields and methods of the real type that stepping needs.
type B struct {
	standInMethods
	name      string
	output    []byte
	hasSub    atomic.Bool
	benchTime struct{ n int }
	timerOn   bool
	duration  time.Duration
	bytes     int64
	netBytes  uint64
	netAllocs uint64
	extra     map[string]float64
	loop      struct{ n, i uint64 }
}

type standInMethods interface {
	StartTimer()
	StopTimer()
	ResetTimer()
	Fail()
	Failed() bool
	Skipped() bool
	SkipNow()
	ownRunN(n int)
	ownLoopSlowPath() bool
}

var (
	cpuList  []int
	memStats runtime.MemStats
)

// The edited package calls these.
var _ = []any{(*B).runN, (*B).loopSlowPath, stepCollect, stepTimerStarts, stepTimerStopped, stepTimerReset}
