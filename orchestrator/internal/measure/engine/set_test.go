package engine

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

func TestBatchesLastASampleTime(t *testing.T) {
	for _, perOp := range []time.Duration{1, 70, 33 * micro, 2 * time.Millisecond} {
		process, _ := newBench(t).alone(steady(perOp))
		if got := time.Duration(process.Samples.ElapsedNs[0]); process.Samples.Len() != 50 || (got-5*time.Millisecond).Abs() > time.Millisecond {
			t.Errorf("%v a call: %d samples of %v", perOp, process.Samples.Len(), got)
		}
		if measured := process.EmptyLoopNs != nil; measured != (perOp < micro) || (measured && *process.EmptyLoopNs != 2) {
			t.Errorf("%v a call: empty loop %v", perOp, process.EmptyLoopNs)
		}
	}
}

func TestASlowFirstBatchDoesNotFixTheBatchSize(t *testing.T) {
	b := newBench(t)
	b.settings.WarmupMode, b.settings.WarmupIterations = schema.ModeFixed, 0
	process, _ := b.alone(func(p *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
		if p.batches == 1 {
			return 30 * time.Millisecond
		}
		return time.Duration(ops) * 10 * micro
	})
	if got := process.Samples.Ops[0]; got != 500 {
		t.Errorf("batches have %v calls, want 500", got)
	}
}

func TestADearResetDoesNotMakeBatchesEndless(t *testing.T) {
	b := newBench(t)
	contender, child := b.contender(steady(10))
	child.untimed = time.Millisecond
	if b.run(1, contender); b.now > 10*time.Second {
		t.Errorf("one process took %v", b.now)
	}
}

func TestSlowCallsGetFewerSamplesUnlessPinned(t *testing.T) {
	b := newBench(t)
	if process, _ := b.alone(steady(time.Second)); process.Samples.Len() != 3 {
		t.Errorf("got %d samples, want min_samples", process.Samples.Len())
	}
	b.settings.MinSamples = 50
	if process, _ := b.alone(steady(time.Second)); process.Samples.Len() != 50 {
		t.Errorf("got %d samples, want the 50 asked for", process.Samples.Len())
	}
}

func TestCommandsGetThreeWarmupsAndThirtyLaunches(t *testing.T) {
	b := newBench(t)
	contender, child := b.contender(steady(time.Second))
	contender.Program.WholeCommand = true
	process := b.run(1, contender)[0].Process
	if process.Warmup.Samples.Len() != 3 || process.Samples.Len() != 30/5 || child.calls != 9 {
		t.Errorf("%d warm-ups, %d samples, %d launches", process.Warmup.Samples.Len(), process.Samples.Len(), child.calls)
	}
}

func TestTheSeedAloneDecidesTheOrder(t *testing.T) {
	order := func(seed uint64) (turns []int) {
		b := newBench(t)
		var contenders []Contender
		for i := range 3 {
			contender, _ := b.contender(func(_ *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
				turns = append(turns, i)
				return time.Duration(ops) * 10 * micro
			})
			contenders = append(contenders, contender)
		}
		b.run(seed, contenders...)
		return slices.Compact(turns)
	}
	if !slices.Equal(order(1), order(1)) || slices.Equal(order(1), order(2)) || len(order(1)) < 100 {
		t.Errorf("seed 1 gave %v, and seed 2 %v", order(1), order(2))
	}
}

func TestPairingCancelsAMachineThatChangesSpeed(t *testing.T) {
	errorUnder := func(schedule schema.Schedule) float64 {
		b := newBench(t)
		b.settings.Schedule, b.settings.WarmupMode = schedule, schema.ModeFixed
		slowing := func(_ *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
			return time.Duration(float64(ops) * 10_000 * (1 + b.now.Seconds()/3))
		}
		first, _ := b.contender(slowing)
		second, _ := b.contender(slowing)
		outcomes := b.run(1, first, second)
		return math.Abs(math.Log(nsPerOp(outcomes[0].Process.Samples) / nsPerOp(outcomes[1].Process.Samples)))
	}
	if paired, sequential := errorUnder(schema.SchedulePaired), errorUnder(schema.ScheduleSequential); paired > 0.002 || sequential < 0.1 {
		t.Errorf("identical contenders differ by %.3f paired and %.3f in sequence", paired, sequential)
	}
}

// pausing stops for 20 ms after every 100 ms of work.
func pausing(collects bool) script {
	return func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
		pauses := (p.calls+ops)/10_000 - p.calls/10_000
		if collects {
			readings[schema.GCCount], readings[schema.GCPauseNs] = float64(pauses), float64(pauses)*20e6
		}
		return time.Duration(ops)*10*micro + time.Duration(pauses)*20*time.Millisecond
	}
}

func TestBurstsGetTheirFullWeightAndCollectionsLongTurns(t *testing.T) {
	for _, collects := range []bool{false, true} {
		total := 0.0
		// A sixth of the stalls fall into lead-ins, by chance, which moves one set by 2%.
		const seeds = 200
		for seed := range uint64(seeds) {
			b := newBench(t)
			calm, _ := b.contender(steady(10 * micro))
			bursty, _ := b.contender(pausing(collects))
			samples := b.run(seed, calm, bursty)[1].Process.Samples
			if rounds := slices.Max(samples.Round) + 1; (rounds <= 4) != collects || sum(samples.ElapsedNs) < 1e9 {
				t.Fatalf("collects=%v: %d samples of %.0f ms in %d rounds", collects, samples.Len(), sum(samples.ElapsedNs)/1e6, rounds)
			}
			total += nsPerOp(samples) / 10_000
		}
		if mean := total / seeds; math.Abs(mean-1.2) > 0.005 {
			t.Errorf("collects=%v: ratio %.3f, want 1.2", collects, mean)
		}
	}
}

func TestRareStallsOfACollectorAreMeasuredInOneTurn(t *testing.T) {
	b := newBench(t)
	calm, _ := b.contender(steady(10 * micro))
	// It stalls for 100 ms after 200 ms of work, and counts the cycle 50 ms later.
	behind, _ := b.contender(func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
		passed := func(offset int64) int64 { return (p.calls+offset+ops)/20_000 - (p.calls+offset)/20_000 }
		readings[schema.GCCount], readings[schema.AllocBytes] = float64(passed(15_000)), float64(ops)*5000
		return time.Duration(ops)*10*micro + time.Duration(passed(0))*100*time.Millisecond
	})
	samples := b.run(1, calm, behind)[1].Process.Samples
	if rounds := slices.Max(samples.Round) + 1; rounds != 1 || sum(samples.ElapsedNs) < 1e9 {
		t.Errorf("%.0f ms in %d rounds", sum(samples.ElapsedNs)/1e6, rounds)
	}
}

func TestASingleStallDoesNotLengthenASet(t *testing.T) {
	for stalls, want := range map[int]schema.Pace{1: schema.PacePlain, 2: schema.PaceBursts} {
		process, _ := newBench(t).alone(func(p *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
			if slices.Contains([]int{28, 38}[:stalls], p.batches) {
				return time.Duration(ops)*10*micro + 30*time.Millisecond
			}
			return time.Duration(ops) * 10 * micro
		})
		if process.Pace != want {
			t.Errorf("%d stalls gave the pace %s", stalls, process.Pace)
		}
	}
}

func TestCollectionsCannotHideInTheLeadIn(t *testing.T) {
	b := newBench(t)
	b.settings.WarmupMode, b.settings.Samples = schema.ModeFixed, 1000
	// A turn with the usual lead-in is 600 calls, and so is this program's cycle.
	for phase := int64(0); phase < 600; phase += 50 {
		calm, _ := b.contender(steady(10 * micro))
		cyclic, _ := b.contender(func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
			readings[schema.GCCount] = float64((phase+p.calls+ops)/600 - (phase+p.calls)/600)
			return time.Duration(ops) * 10 * micro
		})
		samples := b.run(1, calm, cyclic)[1].Process.Samples
		if seen := sum(samples.Readings[schema.GCCount]) / (sum(samples.Ops) / 600); math.Abs(seen-1) > 0.15 {
			t.Errorf("from call %d, the samples hold %.2f of their share of collections", phase, seen)
		}
	}
}

func TestWorkInEveryOtherSlowCallCannotHideInTheLeadIn(t *testing.T) {
	b := newBench(t)
	calm, _ := b.contender(steady(4 * time.Millisecond))
	uneven, _ := b.contender(func(p *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
		return time.Duration(4*ops+(p.calls+ops)/2-p.calls/2) * time.Millisecond
	})
	if got := nsPerOp(b.run(1, calm, uneven)[1].Process.Samples); got != 4.5e6 {
		t.Errorf("calls of 4 and 5 ms in turn took %v ns", got)
	}
}

func TestBatchesAreEquallyLongThoughTheWarmupsMetDifferentSpeeds(t *testing.T) {
	b := newBench(t)
	slowAtFirst := func(_ *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
		if b.live[0].calls == 0 || b.live[1].calls == 0 {
			return time.Duration(ops) * 14 * micro
		}
		return time.Duration(ops) * 10 * micro
	}
	first, _ := b.contender(slowAtFirst)
	second, _ := b.contender(slowAtFirst)
	for _, outcome := range b.run(1, first, second) {
		if got := outcome.Process.Samples.Ops[recentBatches]; got != 500 {
			t.Errorf("a batch has %v calls, want 500", got)
		}
	}
}

func TestOnlyStarvedRoundsAreDropped(t *testing.T) {
	for _, c := range []struct {
		name            string
		starved         bool
		every, expected int
	}{
		{"starved now and then", true, 10, 5},
		{"as slow by its own doing", false, 10, 0},
		{"always starved", true, 1, 0},
	} {
		b := newBench(t)
		measured := 0
		calm, _ := b.contender(steady(10 * micro))
		delayed, _ := b.contender(func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
			delay := time.Duration(0)
			if ops == 500 {
				if measured++; measured%c.every == 0 {
					delay = 4 * time.Millisecond
				}
			}
			if readings[schema.StarvedNs] = 0; c.starved {
				readings[schema.StarvedNs] = float64(delay)
			}
			return time.Duration(ops)*10*micro + delay
		})
		outcomes := b.run(1, calm, delayed)
		if got := outcomes[1].Process.Samples.Dropped; len(got) != c.expected || !slices.Equal(got, outcomes[0].Process.Samples.Dropped) {
			t.Errorf("%s: dropped %v, and %v of the neighbour; want %d of each", c.name, got, outcomes[0].Process.Samples.Dropped, c.expected)
		}
	}
}

func TestAFailureInAnyPhaseSparesTheOthers(t *testing.T) {
	for _, batches := range []int{1, 20, 80} {
		b := newBench(t)
		healthy, _ := b.contender(steady(10 * micro))
		failing, child := b.contender(steady(10 * micro))
		child.failAfter = batches
		stillborn := Contender{Program: adapters.Program{Launch: func(context.Context, adapters.Launch) (adapters.Process, error) { return nil, errScripted }}}
		outcomes := b.run(1, healthy, failing, stillborn)
		if outcomes[0].Err != nil || outcomes[0].Process.Samples.Len() != 50 || !child.closed ||
			!errors.Is(outcomes[1].Err, errScripted) || !errors.Is(outcomes[2].Err, errScripted) {
			t.Errorf("failing after %d batches: %v, %v, %v", batches, outcomes[0].Err, outcomes[1].Err, outcomes[2].Err)
		}
	}
}

func TestWindowMethod(t *testing.T) {
	b := newBench(t)
	b.settings.WarmupMode, b.settings.WarmupIterations = schema.ModeFixed, 0
	b.settings.Samples, b.settings.SampleTime, b.settings.DiscardRounds, b.settings.CollectEachRound = 10, time.Millisecond, 1, true
	b.settings.LatencyCalls = 123
	process, child := b.alone(steady(10 * micro))
	if process.Samples.Len() != 10 || process.Warmup.Samples.Len() != 1 || len(child.collectedAfter) != 11 || len(process.CallsNs) != 123 {
		t.Errorf("%d samples, %d discarded, %d collections, %d single calls",
			process.Samples.Len(), process.Warmup.Samples.Len(), len(child.collectedAfter), len(process.CallsNs))
	}
}
