package testing

import (
	"fmt"
	"math"
	"strings"
)

// stepCounters are added up over the spans in which the timer runs, as go test does
// for allocation. The timer's methods call the functions below outside those spans,
// just after they have filled memStats.
type stepCounters struct{ gcCount, gcPauseNs, cpuNs int64 }

func stepReadCounters() stepCounters {
	return stepCounters{int64(memStats.NumGC), int64(memStats.PauseTotalNs), stepCPUNs()}
}

func stepTimerStarts(b *B) {
	if s := stepping; s != nil && s.b == b {
		s.markTimed(true)
		s.atStart = stepReadCounters()
	}
}

func stepTimerStopped(b *B) {
	if s := stepping; s != nil && s.b == b {
		now := stepReadCounters()
		s.timed.gcCount += now.gcCount - s.atStart.gcCount
		s.timed.gcPauseNs += now.gcPauseNs - s.atStart.gcPauseNs
		s.timed.cpuNs += now.cpuNs - s.atStart.cpuNs
		s.markTimed(false)
	}
}

func stepTimerReset(b *B) {
	if s := stepping; s != nil && s.b == b {
		s.timed, s.resets = stepCounters{}, s.resets+1
		s.markTimed(b.timerOn)
	}
}

// replyBatch lets a reported metric override a built-in one, as go test does.
func (s *stepSession) replyBatch(n int) {
	b := s.b
	allocated, allocs, processed := float64(b.netBytes), float64(b.netAllocs), float64(b.bytes)*float64(n)
	var metrics []string
	for unit, value := range b.extra {
		switch {
		case math.IsNaN(value) || math.IsInf(value, 0):
		case unit == "allocs/op":
			allocs = value * float64(n)
		case unit == "B/op":
			allocated = value * float64(n)
		case unit == "MB/s":
			processed = value * 1e6 * b.duration.Seconds()
		default:
			metrics = append(metrics, fmt.Sprintf("%s:%g", stepQuote(unit), value))
		}
	}
	fields := fmt.Sprintf(`"gc_count":%d,"gc_pause_ns":%d,"cpu_ns":%d,"alloc_bytes":%g,"allocs":%g`, s.timed.gcCount, s.timed.gcPauseNs, s.timed.cpuNs, allocated, allocs)
	if processed > 0 {
		fields += fmt.Sprintf(`,"processed_bytes":%g`, processed)
	}
	s.called, s.resets, s.resetsBefore = true, 0, s.resets
	s.reply(`{"ops":%d,"elapsed_ns":%d,"compiled":0,%s,"metrics":{%s}}`, n, b.duration.Nanoseconds(), fields, strings.Join(metrics, ","))
}
