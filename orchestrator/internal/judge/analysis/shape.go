package analysis

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// The checks in this file look at the shape of the samples. Each needs an effect
// that is large as well as clear, and discounts what the other contenders did at
// the same moment, because that was the machine and cancels in the ratio.
const (
	leastSeries   = 10
	longestSeries = 30

	driftP      = 0.001
	driftChange = 0.05

	stepChange     = 0.15
	stepSeparation = 4

	oddChange = 0.2

	modeShare      = 0.15
	modeChange     = 0.2
	modeSeparation = 5
)

func timesOf(samples *schema.Samples) []float64 {
	times := make([]float64, samples.Len())
	for i := range times {
		times[i] = samples.NsPerOp(i)
	}
	return times
}

// seriesOf is a process's samples in time order, or nil if they have none.
func seriesOf(process *schema.Process) []float64 {
	if process.Unordered || len(process.Samples.Weight) > 0 || process.Samples.Len() < leastSeries {
		return nil
	}
	return stats.Thin(timesOf(&process.Samples), longestSeries)
}

// drift looks for a trend that the processes have in common.
func drift(c *contender, _ []*contender) *schema.Warning {
	var trend stats.Trend
	var changes []float64
	add := func(series []float64) {
		if len(series) >= leastSeries {
			own := stats.MannKendall(series)
			trend = stats.Trend{S: trend.S + own.S, Variance: trend.Variance + own.Variance}
			changes = append(changes, changeOver(series))
		}
	}
	for i := range c.Processes {
		add(seriesOf(&c.Processes[i]))
	}
	if len(changes) == 0 {
		// Processes of a sample or a few, such as launches, are the series themselves.
		add(stats.Thin(c.Summary.ProcessTimesNs, longestSeries))
	}
	if len(changes) == 0 || trend.P() >= driftP {
		return nil
	}
	// A machine that changes speed moves some processes, and a cause in the program nearly all.
	sorted := stats.Sort(changes, nil)
	if change := sorted.Median(); sorted.NearestRank(200) >= driftChange || sorted.NearestRank(801) <= -driftChange {
		direction, remedy := "rose", "Look for data that grows with each call, or a machine that heats up"
		if change < 0 {
			direction, remedy = "fell", "If it falls in every run, warm up for longer, as with a large --warmup"
		}
		return warn("drift", "use this time with care: it depends on how long the run was. "+remedy,
			"the time %s by %.0f%% while it was measured", direction, 100*math.Abs(change))
	}
	return nil
}

// changeOver is the trend's share from first to last. Fitting logarithms keeps a
// fall from passing 100%.
func changeOver(series []float64) float64 {
	return math.Expm1(stats.SenSlope(lists.Map(series, math.Log)) * float64(len(series)-1))
}

func levelShift(c *contender, peers []*contender) *schema.Warning {
	shifted, largest := 0, 1.0
	for i := range c.Processes {
		series := seriesOf(&c.Processes[i])
		split, found := stats.BestSplit(series, max(3, len(series)/6))
		if !found || !(split.Separation() >= stepSeparation) {
			continue
		}
		step := stepAt(series, split.At)
		peerStep := func(peer *contender) float64 { return stepAt(seriesOf(&peer.Processes[i]), split.At) }
		if c.ownChange(step, stepChange, peers, peerStep) {
			shifted++
			if math.Abs(math.Log(step)) > math.Abs(math.Log(largest)) {
				largest = step
			}
		}
	}
	if shifted == 0 {
		return nil
	}
	return warn("level-shift", "the time can be used as the average of before and after. If the runtime compiled code or grew its heap late, warm up for longer",
		"the time jumped part-way through %d of %d processes, by up to %+.0f%%", shifted, len(c.Processes), 100*(largest-1))
}

func stepAt(series []float64, at int) float64 {
	if at >= len(series) {
		return 1
	}
	return stats.Median(series[at:]) / stats.Median(series[:at])
}

func oddProcess(c *contender, peers []*contender) *schema.Warning {
	// Among very many processes, or ones of a single sample, an odd one is a plain outlier.
	if len(c.Processes) < 4 || len(c.Processes) > 100 || c.Summary.Samples < 2*int64(len(c.Processes)) {
		return nil
	}
	fence := stats.Sort(c.Summary.ProcessTimesNs, nil).MADFence()
	for i, time := range c.Summary.ProcessTimesNs {
		offset := func(of *contender) float64 {
			return of.Summary.ProcessTimesNs[i] / stats.Median(of.Summary.ProcessTimesNs)
		}
		if (!fence.Holds(time) || math.IsInf(fence.High, 1)) && c.ownChange(offset(c), oddChange, peers, offset) {
			return warn("odd-process", "the time can be used: it includes that process, as production would. Raise --processes to see how often this happens",
				"process %d of %d took %.2f times as long as the typical one", i+1, len(c.Processes), offset(c))
		}
	}
	return nil
}

// ownChange reports whether factor is a change of at least the given share, of
// which the paired peers saw less than half.
func (c *contender) ownChange(factor, least float64, peers []*contender, factorOf func(*contender) float64) bool {
	change := math.Log(factor)
	if !(math.Abs(change) >= math.Log1p(least)) {
		return false
	}
	return c.Design != schema.DesignPaired || !slices.ContainsFunc(peers, func(peer *contender) bool {
		return peer != c && peer.Design == schema.DesignPaired && c.sharesSets(peer) && math.Log(factorOf(peer))/change >= 0.5
	})
}

func bimodal(c *contender, peers []*contender) *schema.Warning {
	times, weights := pool(c.Processes)
	if weights != nil || len(times) < 2*leastSeries {
		return nil
	}
	// A few stalls would otherwise swamp the spread of the slower cluster.
	sorted := slices.Sorted(slices.Values(times))[:len(times)-len(times)/50]
	split, _ := stats.BestSplit(sorted, int(modeShare*float64(len(sorted))))
	peerFactor := func(peer *contender) float64 {
		var levels [2]stats.Moments
		peerTimes, _ := pool(peer.Processes)
		for i := range min(len(times), len(peerTimes)) {
			if times[i] < sorted[split.At] {
				levels[0].Add(peerTimes[i], 1)
			} else {
				levels[1].Add(peerTimes[i], 1)
			}
		}
		return levels[1].Mean / levels[0].Mean
	}
	if factor := split.After.Mean / split.Before.Mean; split.Separation() >= modeSeparation && c.ownChange(factor, modeChange, peers, peerFactor) {
		return warn("bimodal", "the time can be used as the average of both. To find the cause, look at garbage collection, recompiled code and the load on the machine",
			"it runs at two speeds: %.0f%% of the samples take %.1f times as long as the rest", 100*split.After.Count/float64(len(sorted)), factor)
	}
	return nil
}
