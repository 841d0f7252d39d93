package policy

import (
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// stallFactor times the usual time makes a batch a stall, if nothing else held the CPU.
	stallFactor = 3
	// leastShare of the time is what bursts must cost to stand out from noise.
	leastShare = 0.05
	// backgroundShare of a second core is a concurrent collector. Less is as likely housekeeping.
	backgroundShare = 0.25
)

// burst is a cost that comes now and then: a collection or a stall.
type burst struct {
	cost, period time.Duration
	// paced is true for collections, which run in the background or time themselves
	// by the wall clock, so that being suspended changes what they cost.
	paced bool
}

// tally totals the bursts of one kind.
type tally struct{ elapsedNs, count, costNs float64 }

func (t tally) matters() bool { return t.count > 0 && t.costNs >= leastShare*t.elapsedNs }

func (t tally) burst(paced bool) burst {
	return burst{time.Duration(t.costNs / t.count), time.Duration(t.elapsedNs / t.count), paced}
}

func (p *Pilot) bursts() []burst {
	var bursts []burst
	collections, stalls := p.collections(), p.stalls()
	if collections.matters() {
		bursts = append(bursts, collections.burst(true))
	}
	if stalls.matters() {
		// A concurrent collector that falls behind stalls the program about once a cycle.
		bursts = append(bursts, stalls.burst(collections.count > 0 && collections.burst(true).period*burstsPerTurn >= stalls.burst(true).period))
	}
	return bursts
}

// collections are costed by their pauses or their background work, whichever is more.
// They can be rarer than the first rounds are long, so the later half of the warm-up
// counts too, or as much of it as holds two.
func (p *Pilot) collections() (all tally) {
	first, _ := lastStretch(p.Warmup, sum(p.Warmup.ElapsedNs)/2)
	if counts := p.Warmup.Readings[schema.GCCount]; counts != nil {
		for seen := sum(counts[first:]) + sum(p.Samples.Readings[schema.GCCount]); first > 0 && seen < 2; seen += counts[first] {
			first--
		}
	}
	var pausedNs, backgroundNs float64
	for _, series := range []*schema.Samples{Since(p.Warmup, first), p.Samples} {
		all.elapsedNs += sum(series.ElapsedNs)
		all.count += sum(series.Readings[schema.GCCount])
		pausedNs += sum(series.Readings[schema.GCPauseNs])
		compiled := series.Readings[schema.Compiled]
		for i, cpuNs := range series.Readings[schema.CPUNs] {
			if compiled == nil || i > 0 && compiled[i] == compiled[i-1] {
				backgroundNs += cpuNs - p.Traits.lanes()*ranNs(series, i)
			}
		}
	}
	if all.costNs = pausedNs; backgroundNs >= backgroundShare*all.elapsedNs {
		all.costNs = max(pausedNs, backgroundNs)
	}
	return all
}

// stalls must come twice, unless a collection explains them: the host of a virtual
// machine causes single ones unseen.
func (p *Pilot) stalls() (all tally) {
	collected := false
	for _, series := range []*schema.Samples{p.alone(), p.Samples, p.LeadIns} {
		all.elapsedNs += sum(series.ElapsedNs)
		if series.Len() == 0 {
			continue
		}
		collected = collected || slices.ContainsFunc(series.Readings[schema.GCCount], func(count float64) bool { return count > 0 })
		typical := typicalCost(series)
		for i := range series.Len() {
			own, usual := ranNs(series, i), typical*series.Ops[i]
			if own-usual > (stallFactor-1)*max(usual, typical*p.Samples.Ops[0]) {
				all.count, all.costNs = all.count+1, all.costNs+own-usual
			}
		}
	}
	if all.count < 2 && !collected {
		return tally{}
	}
	return all
}
