package engine

import (
	"math"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// heavyShare is the part of the time from which bursts need long turns, each
	// holding burstsPerTurn of them.
	heavyShare    = 0.1
	burstsPerTurn = 4
	longestTurn   = 500 * time.Millisecond

	// Where switching cools the caches, samples are coolStretch times as long and
	// turns the longest: when the machine's other users press on a shared cache too,
	// data needs over 100 ms to settle in it again.
	coolStretch = 4

	commandLaunches = 30
)

// pace is how the processes of a set share the time.
type pace struct {
	samples, perTurn int
	sampleTime       time.Duration
	// period is the longest time between any contender's bursts, or 0 if none matter.
	period time.Duration
	cools  bool
}

func (p pace) reason() schema.Pace {
	switch {
	case p.cools:
		return schema.PaceCooling
	case p.period > 0:
		return schema.PaceBursts
	}
	return schema.PacePlain
}

// paceFor gives short turns, which cancel the most noise, unless some contender
// pays for its work in bursts. Cutting a burst short would flatter it. Short turns
// would also wrong a contender that switching cools.
func (s *Set) paceFor(processes []*process, cools bool) pace {
	settings := s.Settings
	pace := pace{samples: s.affordableSamples(processes), sampleTime: settings.SampleTime, cools: cools}
	usualSpan := time.Duration(pace.samples) * pace.sampleTime
	span, turn := usualSpan, time.Duration(0)
	if cools {
		span, turn = max(span, min(coolStretch*span, settings.ProcessTime)), longestTurn
	}
	for _, p := range processes {
		for _, burst := range p.bursts() {
			// One burst more or less must not move the time by more than the precision asked for.
			needed := time.Duration(float64(burst.cost) * 100 / settings.TargetWidthPct)
			if needed <= usualSpan {
				continue
			}
			pace.period, span = max(pace.period, burst.period), max(span, min(needed, settings.ProcessTime))
			if burst.paced && float64(burst.cost) >= heavyShare*float64(burst.period) {
				turn = max(turn, s.turnToHold(burst))
			}
		}
	}
	if settings.TurnTime > 0 {
		turn = settings.TurnTime
	}
	if turn == 0 && span > usualSpan && settings.MinSamples < settings.Samples {
		// The count is not pinned, so the turns can stay short.
		pace.samples = max(pace.samples, int(span/max(pace.sampleTime, slowestCall(processes))))
	}
	pace.sampleTime = span / time.Duration(pace.samples)
	turns := max(1, math.Round(float64(span)/float64(max(turn, pace.sampleTime))))
	pace.perTurn = int(math.Ceil(float64(pace.samples) / turns))
	return pace
}

// turnToHold leaves a process unbroken if not even two of its bursts fit a turn.
// Otherwise nearly every collection would be suspended half-way.
func (s *Set) turnToHold(b burst) time.Duration {
	if 2*b.period > longestTurn {
		return max(longestTurn, s.Settings.ProcessTime)
	}
	return min(longestTurn, burstsPerTurn*b.period)
}

// affordableSamples shrinks the count when single calls are too slow for the budget.
func (s *Set) affordableSamples(processes []*process) int {
	settings := s.Settings
	least := settings.MinSamples
	for _, p := range processes {
		if p.Program.WholeCommand {
			least = max(least, (commandLaunches+settings.Processes-1)/settings.Processes)
		}
	}
	affordable := settings.Budget / time.Duration(settings.Processes) / slowestCall(processes)
	return min(settings.Samples, max(1, least, int(affordable)))
}

func slowestCall(processes []*process) time.Duration {
	slowest := time.Nanosecond
	for _, p := range processes {
		if len(p.costs) > 0 {
			slowest = max(slowest, time.Duration(p.costNs()))
		}
	}
	return slowest
}
