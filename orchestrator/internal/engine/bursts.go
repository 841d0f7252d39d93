package engine

import (
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/stats"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// stallFactor times its neighbours makes a batch a stall, if nothing else held the CPU.
	stallFactor = 3
	// neighbours on each side give a batch's usual time, as the machine's speed
	// and the compiler's progress make it then.
	neighbours = 3
	// leastShare of the time is what bursts must cost to stand out from noise, and
	// loneShare what a single stall must.
	leastShare = 0.05
	loneShare  = 0.15
	// backgroundShare of a second core is a concurrent collector. Less is as likely
	// a compiler or housekeeping.
	backgroundShare = 0.25
	// With more than cyclesPerStall collections for each, stalls have another cause.
	cyclesPerStall = 4
	// unpaidShare is the cost assumed for garbage that has not been collected yet.
	unpaidShare = 0.1
)

// burst is a cost that comes now and then: a collection or a stall.
type burst struct {
	cost, period time.Duration
	// paced is true for collections, which run in the background or time themselves
	// by the wall clock, so that being suspended changes what they cost.
	paced bool
}

// bursts looks at the warm-up, less its troubled start, and at the contender's last process.
func (p *process) bursts() []burst {
	if p.Program.WholeCommand {
		return nil
	}
	var collections, stalls evidence
	var bursts []burst
	if warmup := &p.Process.Warmup.Samples; warmup.Len() > 0 {
		collections.addCollections(since(warmup, max(p.undisturbed(), warmup.Len()/3)))
		stalls.addStalls(*warmup, p.warmingExplains)
		if natural := since(warmup, p.undisturbed()); uncollected(natural) && p.Process.Warmup.End == schema.WarmupTimeout {
			seen := sum(natural.ElapsedNs)
			bursts = append(bursts, burst{time.Duration(unpaidShare * seen), time.Duration(seen), true})
		}
	}
	if previous := p.previous(); previous != nil {
		last := previous.Samples
		collections.addCollections(last)
		// Samples that were lengthened would hide stalls instead of showing them.
		if stats.Median(last.ElapsedNs) < 2*max(p.costNs(), float64(p.set.Settings.SampleTime)) {
			stalls.addStalls(last, func(int) bool { return false })
		}
	}
	if collections.count > 0 && collections.share() >= leastShare {
		bursts = append(bursts, collections.burst(true))
	}
	if (stalls.count > 1 && stalls.share() >= leastShare) || stalls.share() >= loneShare {
		// A concurrent collector that falls behind stalls the program, and counts its
		// cycle only later.
		bursts = append(bursts, stalls.burst(collections.count > 0 && collections.count <= cyclesPerStall*stalls.count))
	}
	return bursts
}

// warmingExplains a slow iteration at the start, while the compiler works, or after
// a forced collection, which can throw compiled code away.
func (p *process) warmingExplains(i int) bool {
	warmup := &p.Process.Warmup.Samples
	compiled := warmup.Readings[schema.Compiled]
	return i <= warmup.Len()/10 || slices.Contains(p.disturbed, i) || (compiled != nil && compiled[i] != compiled[i-1])
}

// evidence totals the bursts of one kind.
type evidence struct{ elapsedNs, count, costNs float64 }

func (e *evidence) share() float64 { return e.costNs / e.elapsedNs }

func (e *evidence) burst(paced bool) burst {
	return burst{time.Duration(e.costNs / e.count), time.Duration(e.elapsedNs / e.count), paced}
}

// addCollections costs them by pauses, background work or slowdown, whichever is most.
func (e *evidence) addCollections(samples schema.Samples) {
	elapsedNs, slowedNs := sum(samples.ElapsedNs), 0.0
	for i, count := range samples.Readings[schema.GCCount] {
		if count > 0 {
			own, usual := ownAndUsual(samples, i)
			slowedNs += own - usual
		}
	}
	backgroundNs := sum(samples.Readings[schema.CPUNs]) + sum(samples.Readings[schema.StarvedNs]) - elapsedNs
	if backgroundNs < backgroundShare*elapsedNs {
		backgroundNs = 0
	}
	e.elapsedNs += elapsedNs
	e.count += sum(samples.Readings[schema.GCCount])
	e.costNs += max(sum(samples.Readings[schema.GCPauseNs]), backgroundNs, slowedNs)
}

func (e *evidence) addStalls(samples schema.Samples, explained func(i int) bool) {
	e.elapsedNs += sum(samples.ElapsedNs)
	for i := range samples.Len() {
		if own, usual := ownAndUsual(samples, i); own > stallFactor*usual && !explained(i) {
			e.count++
			e.costNs += own - usual
		}
	}
}

// ownAndUsual gives sample i's time less any starvation, and what its neighbours
// took for as many calls.
func ownAndUsual(samples schema.Samples, i int) (own, usual float64) {
	own = samples.ElapsedNs[i]
	if starved := samples.Readings[schema.StarvedNs]; starved != nil {
		own -= starved[i]
	}
	var around []float64
	for j := max(0, i-neighbours); j < min(samples.Len(), i+neighbours+1); j++ {
		around = append(around, samples.NsPerOp(j))
	}
	return own, stats.Median(around) * samples.Ops[i]
}
