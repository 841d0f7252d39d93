package policy

import (
	"math"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// ServiceWarmupBatch is long beside the clock tick in which some systems count CPU time.
	ServiceWarmupBatch = 100 * time.Millisecond
	// serviceBatch is long beside the wake of a server's threads.
	serviceBatch = 25 * time.Millisecond
	// serviceSpell is the least that a server's cost must have held still.
	serviceSpell = 500 * time.Millisecond
	// compilerRest outlasts the rests that a server's compiler takes between tiers.
	compilerRest = time.Second
	// youngRequests is about the count at which compilers take code to their last tier.
	// A server that needs youngTime for that many spends most of it in loops, which get there sooner.
	youngRequests, youngTime = 15_000, 2 * time.Second
	// settledShare is how far the cost may still fall, and compilingShare how much a compiler may still add to its work.
	settledShare, compilingShare = 0.03, 0.05
	// A batch that costs pausedFactor times the usual holds a pause. Where those are pausedShare
	// of the time, measuring lasts pauseStretch times as long.
	pausedFactor, pausedShare, pauseStretch = 2, 0.05, 4
	// heldShare of its capacity leaves a server room for requests that come in clumps.
	heldShare = 0.4
	// tailRequests, over all processes, put ten beyond the 99th percentile.
	tailRequests              = 1000
	leastOffer, longestToFill = time.Second, 5 * time.Second
)

// ServiceUnsettled says why a server whose batches so far are series is not yet warm.
// It goes by CPU per request: a cold server that is not kept busy answers just as soon.
func ServiceUnsettled(series *schema.Samples) Waiting {
	wall, end := &schema.Samples{ElapsedNs: series.WallNs()}, series.Len()
	if compiled := series.Readings[schema.Compiled]; len(compiled) > 0 && compiled[end-1] > 0 {
		if first, _ := lastStretch(wall, max(float64(compilerRest), sum(wall.ElapsedNs)/4)); first == 0 || CompiledMore(compiled[first-1], compiled[end-1]) {
			return Compiling
		}
	}
	late, lateNs := lastStretch(wall, max(float64(serviceSpell), sum(wall.ElapsedNs)/4))
	// The first batch loads code and opens connections.
	earlier, _ := lastStretch(&schema.Samples{ElapsedNs: wall.ElapsedNs[:late]}, lateNs)
	cost := func(from, to int) float64 { return sum(series.ElapsedNs[from:to]) / sum(series.Ops[from:to]) }
	switch {
	case late > 1 && cost(late, end) < (1-settledShare)*cost(max(1, earlier), late):
		return Falling
	case earlier == 0 || sum(series.Ops) < youngRequests && sum(wall.ElapsedNs) < float64(youngTime):
		return Young
	}
	return Settled
}

// CompiledMore says whether a server's compiler has added enough to its work to change the cost.
func CompiledMore(before, after float64) bool { return after-before > max(1, compilingShare*after) }

// Pauses says whether the later half of a warm-up shows collections that are rare and long,
// as those of a large heap are. Batches in which a compiler worked are no evidence.
func Pauses(warmup *schema.Samples) bool {
	var costs, ops []float64
	compiled := warmup.Readings[schema.Compiled]
	for i := max(1, warmup.Len()/2); i < warmup.Len(); i++ {
		if len(compiled) == 0 || compiled[i]-compiled[i-1] <= 1 {
			costs, ops = append(costs, warmup.NsPerOp(i)), append(ops, warmup.Ops[i])
		}
	}
	if len(costs) == 0 {
		return false
	}
	var pausedNs, allNs float64
	for usual, i := stats.Median(costs), 0; i < len(costs); i++ {
		if allNs += costs[i] * ops[i]; costs[i] > pausedFactor*usual {
			pausedNs += (costs[i] - usual) * ops[i]
		}
	}
	return pausedNs > pausedShare*allNs
}

// ForPauses gives the settings under which each process meets several of them.
func ForPauses(settings schema.Settings) schema.Settings {
	if settings.ProcessTime = pauseStretch * max(settings.ProcessTime, leastOffer); settings.MinSamples < settings.Samples {
		settings.Samples *= pauseStretch
	}
	return settings
}

// ServiceTurns plans the batches at full load, given the longest that any server takes
// to answer one request on each connection.
func ServiceTurns(settings schema.Settings, wave time.Duration) schema.Turns {
	usual := max(settings.SampleTime, serviceBatch)
	turns := schema.Turns{SampleTime: max(usual, wave), PerTurn: 1}
	turns.Samples = min(settings.Samples, max(1, settings.MinSamples, int(time.Duration(settings.Samples)*usual/turns.SampleTime)))
	if turns.PerTurn = min(turns.Samples, max(1, int(settings.TurnTime/turns.SampleTime))); settings.Schedule == schema.ScheduleSequential {
		turns.PerTurn = turns.Samples
	}
	return turns
}

// HeldRate is a round number of requests a second that a server of this capacity holds with ease.
func HeldRate(capacity float64) float64 {
	most := max(1, heldShare*capacity)
	decade := math.Pow(10, math.Floor(math.Log10(most)))
	for _, step := range []float64{5, 2} {
		if step*decade <= most {
			return step * decade
		}
	}
	return decade
}

// OfferLength is how long each process gets requests at a rate. It is one unbroken
// turn, since short ones would hide a queue that builds up.
func OfferLength(settings schema.Settings, rate float64) time.Duration {
	toFill := time.Duration(tailRequests / rate / float64(settings.Processes) * float64(time.Second))
	return max(settings.ProcessTime, leastOffer, min(toFill, longestToFill))
}
