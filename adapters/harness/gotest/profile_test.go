package gotest

import (
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
)

const profiledTests = `package p

import "testing"

var sink []byte

func fill(n int) { sink = make([]byte, n); for i := range sink { sink[i] = byte(i) } }
func work()     { fill(4000) }
func prepare()  { for range 500 { fill(4000) } }

func BenchmarkReset(b *testing.B) {
	prepare()
	b.ResetTimer()
	for range b.N { work() }
}

func BenchmarkPaused(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		if i%200 == 0 { b.StopTimer(); prepare(); b.StartTimer() }
		work()
	}
}
`

func TestProfilesLeaveOutWhatTheTimerDoes(t *testing.T) {
	dir := adaptertest.Tree(t, map[string]string{"go.mod": "module example.com/p\ngo 1.26\n", "p_test.go": profiledTests})
	for _, name := range []string{"Reset", "Paused"} {
		contender := adaptertest.Contender{Adapter: Adapter, Implementation: &Implementation{Package: Packages(dir), Selection: driver.Selection{Benchmark: name}}}
		p := profiletest.Start(t, profiletest.Build(t, contender, adapters.Threads{}))
		for range 2 { // The batch before tells how often the timer is reset.
			if _, err := p.Run(t.Context(), adapters.Request{Ops: 10}); err != nil {
				t.Fatal(err)
			}
		}
		timed := "own example.com/p/p.Benchmark" + name + " > own example.com/p/p.work > own example.com/p/p.fill"
		p.Shows(t, adapters.ProfileCPU, 500, "prepare|testing", "^"+timed+"$")
		// A goroutine that changes threads can still be sampled once with its timer stopped.
		all, bytes := 0.0, p.Take(t, adapters.ProfileAlloc, 2000, 200*time.Millisecond)
		for _, weight := range bytes {
			all += weight
		}
		if !(bytes[timed] > 0.95*all) {
			t.Errorf("allocations are %v", bytes)
		}
	}
}
