package measure

import (
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/stats"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// stallFactor times the median makes a batch a stall, if nothing else held the CPU.
	stallFactor = 2.5
	// leastShare of the time is what bursts must cost to stand out from noise.
	leastShare = 0.05
	// unpaidShare is the cost assumed for garbage that has not been collected yet.
	unpaidShare = 0.1
)

// burst is a cost that comes now and then: a collection or a stall.
type burst struct{ cost, period time.Duration }

// bursts looks at the end of the warm-up and at the contender's last process.
func (p *player) bursts() []burst {
	if p.Program.WholeCommand {
		return nil
	}
	var seen evidence
	if warmup := &p.Process.Warmup.Samples; warmup.Len() > 0 {
		seen.add(since(warmup, max(p.undisturbed, warmup.Len()/3)))
	}
	if len(p.Earlier) > 0 {
		seen.add(p.Earlier[len(p.Earlier)-1].Samples)
	}
	return seen.bursts()
}

type evidence struct {
	elapsedNs, allocBytes     float64
	collections, collectingNs float64
	stalls, stalledNs         float64
	countsCollections         bool
}

func (e *evidence) add(samples schema.Samples) {
	typical := stats.Median(timesOf(samples))
	reading := func(metric schema.Metric, i int) float64 {
		if column := samples.Readings[metric]; column != nil {
			return column[i]
		}
		return 0
	}
	e.countsCollections = samples.Readings[schema.GCCount] != nil
	var pausedNs, backgroundNs, slowedNs float64
	for i, elapsed := range samples.ElapsedNs {
		usual := typical * samples.Ops[i]
		own := elapsed - reading(schema.StarvedNs, i)
		e.elapsedNs += elapsed
		e.allocBytes += reading(schema.AllocBytes, i)
		e.collections += reading(schema.GCCount, i)
		pausedNs += reading(schema.GCPauseNs, i)
		backgroundNs += reading(schema.CPUNs, i) - own
		if reading(schema.GCCount, i) > 0 {
			slowedNs += own - usual
		} else if own > stallFactor*usual {
			e.stalls++
			e.stalledNs += own - usual
		}
	}
	// A little background work is the compiler's, or a clock's coarse ticks.
	if backgroundNs < heavyShare*sum(samples.ElapsedNs) {
		backgroundNs = 0
	}
	e.collectingNs += max(pausedNs, backgroundNs, slowedNs)
}

func (e *evidence) bursts() []burst {
	var bursts []burst
	add := func(costNs, count float64) {
		if count > 0 && costNs >= leastShare*e.elapsedNs {
			bursts = append(bursts, burst{time.Duration(costNs / count), time.Duration(e.elapsedNs / count)})
		}
	}
	add(e.collectingNs, e.collections)
	add(e.stalledNs, e.stalls)
	if e.countsCollections && e.collections == 0 && e.allocBytes > briskAllocation*e.elapsedNs {
		add(unpaidShare*e.elapsedNs, 1)
	}
	return bursts
}
