package measure

import (
	"math"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/stats"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// spikeFactor times the median makes a batch a stall, if nothing else held the CPU.
	spikeFactor = 2.5
	// burstShare is the part of the time from which collections or stalls set the pace.
	burstShare = 0.03
	// burstsPerTurn keeps most of a burst inside one turn, and burstsPerProcess
	// keeps one more or less from mattering.
	burstsPerTurn    = 4
	burstsPerProcess = 10
	longestTurn      = 500 * time.Millisecond

	commandLaunches = 30
)

// pace is how the processes of a set share the time.
type pace struct {
	samples, perTurn int
	sampleTime       time.Duration
	// period is the time between the slowest contender's bursts, or 0 without any.
	period time.Duration
}

// paceFor gives short turns, which cancel the most noise, unless some contender
// pays for its work in bursts. Cutting a burst short would flatter it.
func (s *Set) paceFor(players []*player) pace {
	settings := s.Settings
	pace := pace{samples: s.affordableSamples(players), perTurn: 1, sampleTime: settings.SampleTime}
	turn := settings.TurnTime
	if turn == 0 {
		for _, p := range players {
			pace.period = max(pace.period, p.burstPeriod())
		}
		span := min(settings.ProcessTime, burstsPerProcess*pace.period)
		pace.sampleTime = max(pace.sampleTime, span/time.Duration(pace.samples))
		turn = min(longestTurn, burstsPerTurn*pace.period)
	}
	turns := max(1, math.Round(float64(pace.samples)*float64(pace.sampleTime)/float64(max(turn, pace.sampleTime))))
	pace.perTurn = int(math.Ceil(float64(pace.samples) / turns))
	return pace
}

// affordableSamples shrinks the count when single calls are too slow for the budget.
func (s *Set) affordableSamples(players []*player) int {
	settings := s.Settings
	least, slowestNs := settings.MinSamples, 0.0
	for _, p := range players {
		if len(p.costs) > 0 {
			slowestNs = max(slowestNs, p.costNs())
		}
		if p.Program.WholeCommand {
			least = max(least, (commandLaunches+settings.Processes-1)/settings.Processes)
		}
	}
	affordable := float64(settings.Budget) / float64(settings.Processes) / max(1, slowestNs)
	return min(settings.Samples, max(1, least, int(min(affordable, math.MaxInt32))))
}

// burstPeriod is the time between this contender's collections or stalls, or 0 if
// they cost little. It looks at the end of the warm-up and at the last process.
func (p *player) burstPeriod() time.Duration {
	if p.Program.WholeCommand {
		return 0
	}
	var seen bursts
	if warmup := &p.Process.Warmup.Samples; warmup.Len() > 0 {
		seen.add(since(warmup, max(p.undisturbed, warmup.Len()/3)))
	}
	if len(p.Earlier) > 0 {
		seen.add(p.Earlier[len(p.Earlier)-1].Samples)
	}
	return seen.period()
}

// bursts totals the evidence for costs that come now and then.
type bursts struct {
	elapsedNs, allocBytes     float64
	collections, collectingNs float64
	stalls, stalledNs         float64
	counted                   bool
}

func (b *bursts) add(samples schema.Samples) {
	if samples.Len() == 0 {
		return
	}
	typical := stats.Median(timesOf(samples))
	reading := func(metric schema.Metric, i int) float64 {
		if column := samples.Readings[metric]; column != nil {
			return column[i]
		}
		return 0
	}
	b.counted = samples.Readings[schema.GCCount] != nil
	var pausedNs, backgroundNs, slowedNs float64
	for i, elapsed := range samples.ElapsedNs {
		usual := typical * samples.Ops[i]
		own := elapsed - reading(schema.StarvedNs, i)
		b.elapsedNs += elapsed
		b.allocBytes += reading(schema.AllocBytes, i)
		b.collections += reading(schema.GCCount, i)
		pausedNs += reading(schema.GCPauseNs, i)
		backgroundNs += reading(schema.CPUNs, i) - own
		if reading(schema.GCCount, i) > 0 {
			slowedNs += own - usual
		} else if own > spikeFactor*usual {
			b.stalls++
			b.stalledNs += own - usual
		}
	}
	b.collectingNs += max(pausedNs, backgroundNs, slowedNs)
}

func (b *bursts) period() time.Duration {
	var periodNs float64
	switch {
	case b.collections > 0 && b.collectingNs >= burstShare*b.elapsedNs:
		periodNs = b.elapsedNs / b.collections
	case b.counted && b.collections == 0 && b.allocBytes > briskAllocation*b.elapsedNs:
		// The bill has yet to come, so its period is longer than all that was seen.
		periodNs = b.elapsedNs
	}
	if b.stalls >= 1 && b.stalledNs >= 2*burstShare*b.elapsedNs {
		periodNs = max(periodNs, b.elapsedNs/b.stalls)
	}
	return time.Duration(periodNs)
}
