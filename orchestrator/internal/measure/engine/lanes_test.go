package engine

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// sleeper spends its time on the clock of synctest, so that several can at once.
type sleeper struct {
	adapters.Process
	running, most, besideASample *atomic.Int32
}

func (s sleeper) Run(_ context.Context, request adapters.Request) (adapters.Batch, error) {
	ops := request.Ops
	running := s.running.Add(1)
	for most := s.most.Load(); running > most && !s.most.CompareAndSwap(most, running); most = s.most.Load() {
	}
	defer s.running.Add(-1)
	// Only a sample is as long as the settings ask.
	if ops == 500 {
		s.besideASample.Add(running - 1)
	}
	elapsed := time.Duration(ops) * 10 * micro
	time.Sleep(elapsed)
	return adapters.Batch{ElapsedNs: float64(elapsed), Ops: ops, Readings: map[schema.Metric]float64{}}, nil
}

func computing() schema.Process {
	return schema.Process{Pace: schema.PacePlain, Warmup: &schema.Warmup{}, Samples: schema.Samples{
		ElapsedNs: []float64{5e6}, Ops: []float64{500},
		Readings: map[schema.Metric][]float64{schema.CPUNs: {5e6}, schema.ReadBytes: {0}, schema.WriteBytes: {0}},
	}}
}

func TestOnlyContendersKnownToJustComputeWarmUpSideBySide(t *testing.T) {
	reading := func(metric schema.Metric, values ...float64) func(*Set, *Contender) {
		return func(_ *Set, c *Contender) { c.Earlier[0].Samples.Readings[metric] = values }
	}
	for _, c := range []struct {
		name             string
		change           func(*Set, *Contender)
		want, contenders int32
	}{
		{"two cores", func(*Set, *Contender) {}, 2, 4},
		{"six cores", func(s *Set, _ *Contender) { s.Machine.Cores = 6 }, 3, 4},
		{"one core", func(s *Set, _ *Contender) { s.Machine.Cores = 1 }, 1, 2},
		{"fixed warm-up", func(s *Set, _ *Contender) { s.Settings.WarmupMode = schema.ModeFixed }, 1, 2},
		{"in sequence", func(s *Set, _ *Contender) { s.Settings.Schedule = schema.ScheduleSequential }, 1, 2},
		{"first set", func(_ *Set, c *Contender) { c.Earlier = nil }, 1, 2},
		{"one reads", reading(schema.ReadBytes, 1), 1, 2},
		{"one writes", reading(schema.WriteBytes, 1), 1, 2},
		{"unknown I/O", reading(schema.WriteBytes), 1, 2},
		{"one waits", reading(schema.CPUNs, 2e6), 1, 2},
		{"one has two threads", reading(schema.CPUNs, 9e6), 1, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			var running, most, whileMeasuring atomic.Int32
			contenders := make([]Contender, c.contenders)
			for i := range contenders {
				contenders[i] = Contender{Earlier: []schema.Process{computing()}, Program: adapters.Program{
					Launch: func(context.Context, adapters.Launch) (adapters.Process, error) {
						return sleeper{&scripted{}, &running, &most, &whileMeasuring}, nil
					},
				}}
			}
			set := Set{Settings: newBench(t).settings, Random: rand.New(rand.NewPCG(1, 1)), Machine: schema.Machine{Cores: 2}, Now: time.Now}
			c.change(&set, &contenders[0])
			shared := set.Run(t.Context(), contenders)[0].Process.Warmup.Shared
			if most.Load() != c.want || shared != (c.want > 1) || whileMeasuring.Load() > 0 {
				t.Errorf("%s: %d ran at once, want %d; shared is %v; %d ran beside a sample", c.name, most.Load(), c.want, shared, whileMeasuring.Load())
			}
		})
	}
}
