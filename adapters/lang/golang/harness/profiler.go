//go:build go1.21

package harness

import (
	"bytes"
	"runtime"
	"runtime/pprof"
)

// bytesPerSample is far below Go's default, since allocations are sampled only briefly.
const bytesPerSample = 16 << 10

var cpuProfile bytes.Buffer

// Linking pprof turns on the sampling of allocations, which a measured process must not pay for.
func init() { runtime.MemProfileRate = 0 }

func beginProfile(kind string) error {
	if kind == "cpu" {
		return pprof.StartCPUProfile(&cpuProfile)
	}
	runtime.MemProfileRate = bytesPerSample
	return nil
}

// endProfile answers in pprof's own format.
func endProfile() (fields, error) {
	if runtime.MemProfileRate == 0 {
		pprof.StopCPUProfile()
		return fields{"profile": cpuProfile.Bytes()}, nil
	}
	runtime.GC() // The profile is as of the last collection.
	var allocations bytes.Buffer
	err := pprof.Lookup("allocs").WriteTo(&allocations, 0)
	return fields{"profile": allocations.Bytes()}, err
}
