//go:build go1.21

package harness

import "runtime"

// maxCountedCalls is the largest batch with a reset whose counters are read.
// They must be read around each call, which would swamp shorter calls.
const maxCountedCalls = 100

type counters struct {
	gcCount, gcPauseNs, allocBytes, allocs, cpuNs int64
}

// memory is reused so that reading the counters allocates nothing.
var memory runtime.MemStats

// readCounters stops the world, so it stays outside the timed span.
func readCounters() counters {
	runtime.ReadMemStats(&memory)
	return counters{gcCount: int64(memory.NumGC), gcPauseNs: int64(memory.PauseTotalNs), allocBytes: int64(memory.TotalAlloc), allocs: int64(memory.Mallocs)}
}

func timeBatch(b *Benchmark, loop func(int64) error, ops int64) (fields, error) {
	spans, callsPerSpan := int64(1), ops
	if b.Reset != nil {
		spans, callsPerSpan = ops, 1
	}
	counted := spans <= maxCountedCalls
	var elapsedNs int64
	var total counters
	for ; spans > 0; spans-- {
		if err := b.reset(); err != nil {
			return nil, err
		}
		var spanNs int64
		var err error
		if counted {
			spanNs, err = total.countSpan(loop, callsPerSpan)
		} else {
			spanNs, err = timeSpan(loop, callsPerSpan)
		}
		if err != nil {
			return nil, err
		}
		elapsedNs += spanNs
	}
	batch := fields{"ops": ops, "elapsed_ns": elapsedNs, "compiled": 0}
	if counted {
		batch["gc_count"], batch["gc_pause_ns"] = total.gcCount, total.gcPauseNs
		batch["alloc_bytes"], batch["allocs"], batch["cpu_ns"] = total.allocBytes, total.allocs, total.cpuNs
	}
	return batch, nil
}

// countSpan is timeSpan that also adds to the counters.
func (c *counters) countSpan(loop func(int64) error, calls int64) (int64, error) {
	before := readCounters()
	cpuBefore := cpuNs()
	elapsedNs, err := timeSpan(loop, calls)
	c.cpuNs += cpuNs() - cpuBefore
	after := readCounters()
	c.gcCount += after.gcCount - before.gcCount
	c.gcPauseNs += after.gcPauseNs - before.gcPauseNs
	c.allocBytes += after.allocBytes - before.allocBytes
	c.allocs += after.allocs - before.allocs
	return elapsedNs, err
}

func timeSpan(loop func(int64) error, calls int64) (int64, error) {
	start := nowNs()
	err := loop(calls)
	return nowNs() - start, err
}

func timeCall(b *Benchmark) (int64, error) {
	if err := b.reset(); err != nil {
		return 0, err
	}
	return timeSpan(b.Loop, 1)
}

func timeCalls(b *Benchmark, calls int64) (fields, error) {
	callsNs := make([]int64, calls)
	for i := range callsNs {
		var err error
		if callsNs[i], err = timeCall(b); err != nil {
			return nil, err
		}
	}
	return fields{"calls_ns": callsNs}, nil
}
