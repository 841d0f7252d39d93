package profile

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// leastChange, as a share of the larger time, is worth a line. Functions that are smaller on both sides are not tested.
const leastChange = 0.005

// leastAllocationChange is the same for bytes, which fewer samples divide.
const leastAllocationChange = 0.05

// Diff says in which functions a contender's time differs from its baseline's.
type Diff struct {
	Baseline *Contender
	// TotalNs is the whole change in time per operation, but for StarvedNs: that in the
	// time spent waiting for a CPU, which is the machine's.
	TotalNs, StarvedNs float64
	// Changes are those that stand out from the noise, largest first.
	Changes []Change
	// Site, if set, is the function with most of a rise in allocation, and SiteBytes its own rise.
	Site      *schema.Function
	SiteBytes float64
}

// Change is that of one function's own time per operation.
type Change struct {
	schema.Function
	BeforeNs, AfterNs float64
	// ErrorNs is the half-width of the change's 95% interval.
	ErrorNs float64
	// Caller is the user's function from which most of the change is reached, if it is in another's code.
	Caller *schema.Function
}

// Ns is positive for a function that is slower.
func (c Change) Ns() float64 { return c.AfterNs - c.BeforeNs }

// side is one contender of a pair, with the measured processes that had the other beside them.
type side struct {
	*Tree
	measured []division
}

func (s side) column(part func(division) float64) []float64 {
	values := make([]float64, len(s.measured))
	for i, d := range s.measured {
		values[i] = part(d)
	}
	return values
}

// diffOf lists a change only if it passes two tests. It must be more than luck gives to
// any of that many functions, by the spread that they show together. And it must be more
// than this function differs by between processes, as it can by what their compilers decide.
func diffOf(c, baseline *Contender) *Diff {
	after, before := side{c.Time, sharing(c.measured, baseline.measured)}, side{baseline.Time, sharing(baseline.measured, c.measured)}
	total := func(d division) float64 { return d.totalNs() }
	afterNs, beforeNs := stats.Mean(after.column(total)).Value, stats.Mean(before.column(total)).Value
	starvedNs := func(s side) float64 {
		return stats.Mean(s.column(func(d division) float64 { return d.starvedNs })).Value
	}
	diff := &Diff{Baseline: baseline, TotalNs: afterNs - beforeNs, StarvedNs: starvedNs(after) - starvedNs(before)}
	if len(after.measured) < 2 || min(after.processes, before.processes) < 2 || c.Comparison.Withheld != "" {
		return diff
	}
	diff.Site, diff.SiteBytes = growingSite(c, baseline)
	functions := map[schema.Function]bool{collector: true, waiting: true}
	for _, s := range []side{after, before} {
		for function := range s.shares {
			functions[function] = true
		}
	}
	leastNs := leastChange * max(afterNs, beforeNs)
	tested := slices.DeleteFunc(slices.SortedFunc(maps.Keys(functions), byName), func(function schema.Function) bool {
		return max(after.selfNs(function), before.selfNs(function)) < leastNs
	})
	excess := excessOf(tested, after, before)
	callersAfter, callersBefore := after.callers(), before.callers()
	for _, function := range tested {
		change := Change{Function: function, BeforeNs: before.selfNs(function), AfterNs: after.selfNs(function)}
		bySampling, byProcess := uncertainty(function, after, before, excess, change.Ns())
		if math.Abs(change.Ns()) < leastNs || bySampling.P()*float64(len(tested)) >= stats.Alpha || byProcess.P() >= stats.Alpha {
			continue
		}
		gains := map[schema.Function]float64{}
		maps.Copy(gains, callersAfter[function])
		for caller, ns := range callersBefore[function] {
			gains[caller] -= ns
		}
		change.ErrorNs, change.Caller = max(bySampling.HalfWidth(), byProcess.HalfWidth()), chief(gains, change.Ns())
		diff.Changes = append(diff.Changes, change)
	}
	slices.SortStableFunc(diff.Changes, func(a, b Change) int { return cmp.Compare(math.Abs(b.Ns()), math.Abs(a.Ns())) })
	return diff
}

// Cause is the change that explains most of the whole, or nil if none went its way. The user's
// own code comes first, unless it has less than a third of what the largest change has.
func (d *Diff) Cause() *Change {
	var largest *Change
	for i, change := range d.Changes {
		if change.Ns()*d.TotalNs <= 0 {
			continue
		}
		largest = cmp.Or(largest, &d.Changes[i])
		if (change.Origin == schema.OriginOwn || change.Caller != nil) && change.Ns()/largest.Ns() >= 1.0/3 {
			return &d.Changes[i]
		}
	}
	return largest
}

// AllocatesOtherwise says whether two contenders differ in bytes per operation by more than a profile could hide.
func AllocatesOtherwise(a, b *Contender) bool {
	own, other := a.Summary.AllocBytes, b.Summary.AllocBytes
	return own != nil && other != nil && math.Abs(*own-*other) >= max(1, leastAllocationChange*max(*own, *other))
}

func growingSite(c, baseline *Contender) (*schema.Function, float64) {
	if c.Allocations == nil || !AllocatesOtherwise(c, baseline) || *c.Summary.AllocBytes < *baseline.Summary.AllocBytes {
		return nil, 0
	}
	gains := map[schema.Function]float64{}
	for sign, tree := range map[float64]*Tree{1: c.Allocations, -1: baseline.Allocations} {
		if tree != nil {
			for _, cost := range tree.Costs() {
				gains[*cmp.Or(cost.Caller, &cost.Function)] += sign * cost.Self
			}
		}
	}
	site := chief(gains, *c.Summary.AllocBytes-*baseline.Summary.AllocBytes)
	if site == nil {
		return nil, 0
	}
	return site, gains[*site]
}

// sharing keeps the processes of the sets that both took part in, which every two do at first.
func sharing(own, others []division) []division {
	return slices.DeleteFunc(slices.Clone(own), func(d division) bool {
		return !slices.ContainsFunc(others, func(other division) bool { return other.set == d.set })
	})
}

// share is a function's part of the samples, with the spread between processes.
func (s side) share(function schema.Function) stats.Estimate {
	if s.shares[function] == nil {
		return stats.Estimate{DF: float64(s.processes - 1)}
	}
	return stats.Mean(s.shares[function])
}

// inProcesses is a function's time in each measured process, if its share were the same in all.
func (s side) inProcesses(function schema.Function, share float64) []float64 {
	return s.column(func(d division) float64 {
		switch function {
		case collector:
			return share*d.sampledNs + d.pausedNs
		case waiting:
			return share*d.sampledNs + d.unseenWaitNs
		}
		return share * d.sampledNs
	})
}

func (s side) selfNs(function schema.Function) float64 {
	return stats.Mean(s.inProcesses(function, s.share(function).Value)).Value
}

// samplingVariance is that of a share of independent samples. One sample more each way
// keeps a share of none, or of all, from passing for exact.
func (s side) samplingVariance(share float64) float64 {
	likely := (share*s.samples + 1) / (s.samples + 2)
	return likely * (1 - likely) / s.samples
}

// excessOf is how many times the variance of sampling the functions show between processes,
// and at least 1. Its degrees of freedom are those of one side.
func excessOf(functions []schema.Function, sides ...side) stats.Estimate {
	var factors stats.Moments
	for _, s := range sides {
		for _, function := range functions {
			if share := s.share(function); share.Value > 0 {
				factors.Add(share.StdErr*share.StdErr/s.samplingVariance(share.Value), 1)
			}
		}
	}
	// Shares add up to one, so the last function tells nothing new.
	return stats.Estimate{Value: max(1, factors.Mean), DF: max(1, factors.Count/2-1) * float64(sides[0].processes-1)}
}

// uncertainty adds that of the measured times to that of the two shares, which is reckoned in both ways.
func uncertainty(function schema.Function, after, before side, excess stats.Estimate, changeNs float64) (bySampling, byProcess stats.Estimate) {
	own, other := after.inProcesses(function, after.share(function).Value), before.inProcesses(function, before.share(function).Value)
	// A change in the machine's speed scales both members of a pair, and casts no doubt on their difference.
	differences, levels := make([]float64, len(own)), make([]float64, len(own))
	for i := range own {
		levels[i] = after.measured[i].totalNs() + before.measured[i].totalNs()
	}
	for i, usual := 0, stats.Mean(levels).Value; i < len(own); i++ {
		differences[i] = (own[i] - other[i]) * usual / levels[i]
	}
	measured := stats.Mean(differences)
	sampling, processes := []stats.Estimate{measured}, []stats.Estimate{measured}
	for _, s := range []side{after, before} {
		share, sampledNs := s.share(function), stats.Mean(s.column(func(d division) float64 { return d.sampledNs })).Value
		sampling = append(sampling, stats.Estimate{StdErr: sampledNs * math.Sqrt(excess.Value*s.samplingVariance(share.Value)), DF: excess.DF})
		processes = append(processes, stats.Estimate{StdErr: sampledNs * share.StdErr, DF: share.DF})
	}
	return totalOf(sampling, changeNs), totalOf(processes, changeNs)
}

func totalOf(terms []stats.Estimate, value float64) stats.Estimate {
	mean := stats.Average(terms)
	return stats.Estimate{Value: value, StdErr: mean.StdErr * float64(len(terms)), DF: mean.DF}
}
