package engine

import (
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

func TestAContenderThatSwitchingCoolsIsMeasuredWarm(t *testing.T) {
	for _, c := range []struct {
		name                   string
		sweepingCall, warmCall time.Duration
		// refill is how much work runs four times as slowly after a sweep.
		refill time.Duration
	}{
		{"soon warm again", 10 * micro, 10 * micro, 2 * time.Millisecond},
		{"cold for a whole short turn", 10 * micro, 10 * micro, 8 * time.Millisecond},
		{"of few calls a batch", 10 * micro, 2 * time.Millisecond, 2 * time.Millisecond},
		{"beside few calls a batch", 4 * time.Millisecond, 10 * micro, 2 * time.Millisecond},
		{"beside slow calls", 30 * time.Millisecond, 10 * micro, 2 * time.Millisecond},
	} {
		b := newBench(t)
		var cold time.Duration
		sweeping, _ := b.contender(func(_ *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
			cold = c.refill
			return time.Duration(ops) * c.sweepingCall
		})
		cached, _ := b.contender(func(_ *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
			work := time.Duration(ops) * c.warmCall
			slowed := min(work, cold)
			cold -= slowed
			return work + 3*slowed
		})
		process := b.run(1, sweeping, cached)[1].Process
		if got := nsPerOp(process.Samples); got != float64(c.warmCall) || process.Pace != schema.PaceCooling {
			t.Errorf("%s: measured %v ns at the pace %s, want the warm %v", c.name, got, process.Pace, c.warmCall)
		}
	}
}

func TestCoolingHoldsForLaterSets(t *testing.T) {
	for _, earlier := range []schema.Pace{schema.PacePlain, schema.PaceCooling} {
		b := newBench(t)
		first, _ := b.contender(steady(10 * micro))
		second, _ := b.contender(steady(10 * micro))
		first.Earlier = []schema.Process{{Pace: earlier, Samples: schema.Samples{ElapsedNs: []float64{5e6}, Ops: []float64{500}}}}
		second.Earlier = first.Earlier
		if got := b.run(1, first, second)[0].Process.Pace; got != earlier {
			t.Errorf("after a set at the pace %s came one at %s", earlier, got)
		}
	}
}

func TestWaitingForACPUIsNotCooling(t *testing.T) {
	b := newBench(t)
	calm, _ := b.contender(steady(10 * micro))
	delayed, _ := b.contender(func(_ *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
		if readings[schema.StarvedNs] = 0; ops < 200 {
			readings[schema.StarvedNs] = 3e6
		}
		return time.Duration(ops)*10*micro + time.Duration(readings[schema.StarvedNs])
	})
	if got := b.run(1, calm, delayed)[1].Process.Pace; got != schema.PacePlain {
		t.Errorf("the pace is %s", got)
	}
}

func TestAFewSlowStartsAreNotCooling(t *testing.T) {
	b := newBench(t)
	calm, _ := b.contender(steady(10 * micro))
	starts := 0
	unlucky, _ := b.contender(func(p *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
		if ops == 100 && p.batches > leastIterations {
			if starts++; starts <= 4 {
				return time.Duration(ops) * 30 * micro
			}
		}
		return time.Duration(ops) * 10 * micro
	})
	if got := b.run(1, calm, unlucky)[1].Process.Pace; got != schema.PacePlain || starts < 4 {
		t.Errorf("after %d starts, of which four were slow, the pace is %s", starts, got)
	}
}
