// Package testdeps holds the file that is added to testing/internal/testdeps, which unlike
// package testing may import runtime/pprof. It is not an API.
package testdeps

import (
	"bytes"
	"context"
	"encoding/base64"
	"os"
	"runtime"
	"runtime/pprof"

	testing "github.com/orchestrate/orchestrate/adapters/harness/gotest/overlay"
)

// stepBytesPerSample is far below Go's default, since allocations are sampled only briefly.
const stepBytesPerSample = 16 << 10

type stepProfiler struct {
	allocations bool
	written     bytes.Buffer
	untimed     context.Context
	garbage     *[64]byte
}

func init() {
	if os.Getenv("ORCHESTRATE_PROFILE") != "" {
		runtime.MemProfileRate = 0
		testing.StepProfiler = &stepProfiler{untimed: pprof.WithLabels(context.Background(), pprof.Labels("orchestrate-untimed", "true"))}
	}
}

func (p *stepProfiler) Begin(kind string) error {
	p.written.Reset()
	if p.allocations = kind == "alloc"; p.allocations {
		return nil
	}
	return pprof.StartCPUProfile(&p.written)
}

func (p *stepProfiler) SetTimed(timed bool) {
	labels, rate := p.untimed, 0
	if timed {
		labels, rate = context.Background(), stepBytesPerSample
	}
	pprof.SetGoroutineLabels(labels)
	if p.allocations && rate != runtime.MemProfileRate {
		runtime.MemProfileRate = rate
		p.garbage = new([64]byte) // Go samples the first allocation after a change.
	}
}

func (p *stepProfiler) End() (string, error) {
	var err error
	if p.allocations {
		runtime.GC() // The profile is as of the last collection, and is scaled by the rate of the moment.
		runtime.MemProfileRate = stepBytesPerSample
		err = pprof.Lookup("allocs").WriteTo(&p.written, 0)
	} else {
		pprof.StopCPUProfile()
	}
	return base64.StdEncoding.EncodeToString(p.written.Bytes()), err
}
