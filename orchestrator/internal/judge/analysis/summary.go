package analysis

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

func (c *contender) summarize(method schema.OutlierMethod, cores int) {
	c.Summary = &schema.Summary{Processes: len(c.Processes), Layouts: layoutsOf(c.Processes), Resources: resourcesOf(c.Processes, cores)}
	c.headline()
	c.describe(method)
	c.describeBatches()
	c.Summary.EmptyLoopNs = medianOver(c.Processes, func(p *schema.Process) *float64 { return p.EmptyLoopNs })
	c.Summary.ColdStartNs = medianOver(c.Processes, func(p *schema.Process) *float64 { return p.ColdStartNs })
	c.Summary.Latency = latencyOf(c.Processes)
	c.Summary.Metrics = metricsOf(c.Processes)
	c.summarizeService()
}

func layoutsOf(processes []schema.Process) int {
	seen := map[int]bool{}
	for i := range processes {
		seen[processes[i].Layout] = true
	}
	delete(seen, 0)
	return len(seen)
}

// headline uses means and no filter, because medians and trimming hide collections.
func (c *contender) headline() {
	summary := c.Summary
	summary.ProcessTimesNs = make([]float64, len(c.Processes))
	summary.UpperBound = slices.ContainsFunc(c.Processes, ranCold)
	for i := range c.Processes {
		c.time = processTime(&c.Processes[i].Samples)
		summary.ProcessTimesNs[i] = c.time.Value
		summary.Dropped += len(c.Processes[i].Samples.Dropped)
	}
	summary.Basis = schema.OverSamples
	if len(c.Processes) > 1 {
		summary.Basis, c.time = schema.BetweenProcesses, stats.Mean(summary.ProcessTimesNs)
	}
	summary.TimeNs, summary.TimeInterval = c.time.Value, timeInterval(c.time)
}

// ProcessTimesNs gives the time per operation of each process.
func ProcessTimesNs(processes []schema.Process) []float64 {
	times := make([]float64, len(processes))
	for i := range processes {
		times[i] = processTime(&processes[i].Samples).Value
	}
	return times
}

// timeInterval stops at zero, below which no time lies.
func timeInterval(time stats.Estimate) *schema.Interval {
	if !time.HasSpread() {
		return nil
	}
	half := time.HalfWidth()
	return &schema.Interval{Low: max(0, time.Value-half), High: time.Value + half}
}

// describe gives the statistics of the samples, pooled over processes.
func (c *contender) describe(method schema.OutlierMethod) {
	summary := c.Summary
	values, weights := pool(c.Processes)
	all := stats.Sort(values, weights)
	summary.Samples, summary.OutlierMethod = int64(all.Count()), method
	summary.P50Ns, summary.P95Ns = all.NearestRank(500), all.NearestRank(950)

	values, weights, between := keep(c.Processes, fenceOf(all, method), values, weights)
	kept, moments := stats.Sort(values, weights), stats.MomentsOf(values, weights)
	summary.OutliersRemoved = summary.Samples - int64(kept.Count())
	summary.MeanNs, summary.MedianNs = moments.Mean, kept.Median()
	summary.MinNs, summary.MaxNs = kept.Min(), kept.Max()
	summary.StdDevNs, summary.CVPct = known(moments.StdDev()), known(moments.CVPct())
	summary.OpsPerSec = known(1e9 / moments.Mean)
	if summary.Basis == schema.OverSamples {
		summary.MeanInterval = timeInterval(moments.Estimate())
	} else {
		summary.MeanInterval = timeInterval(between)
	}
}

// pool lists every sample's time per operation. Weights are nil unless a sample has one.
func pool(processes []schema.Process) (values, weights []float64) {
	count, weighted := 0, false
	for i := range processes {
		count += processes[i].Samples.Len()
		weighted = weighted || len(processes[i].Samples.Weight) > 0
	}
	values = make([]float64, 0, count)
	for p := range processes {
		samples := &processes[p].Samples
		for i := range samples.Len() {
			values = append(values, samples.NsPerOp(i))
			if weighted {
				weights = append(weights, samples.WeightAt(i))
			}
		}
	}
	return values, weights
}

// keep filters the pool in place, sparing samples during which the runtime
// collected. It also estimates their mean with processes as the units.
func keep(processes []schema.Process, fence stats.Fence, values, weights []float64) (_, _ []float64, between stats.Estimate) {
	values, weights = values[:0], weights[:0]
	var totals, counts []float64
	for p := range processes {
		samples := &processes[p].Samples
		collections := samples.Readings[schema.GCCount]
		var total, count float64
		for i := range samples.Len() {
			value, weight := samples.NsPerOp(i), samples.WeightAt(i)
			if !fence.Holds(value) && (collections == nil || collections[i] == 0) {
				continue
			}
			total, count, values = total+weight*value, count+weight, append(values, value)
			if weights != nil {
				weights = append(weights, weight)
			}
		}
		if count > 0 {
			totals, counts = append(totals, total), append(counts, count)
		}
	}
	return values, weights, stats.Rate(totals, counts, nil)
}

func fenceOf(all stats.Sorted, method schema.OutlierMethod) stats.Fence {
	switch method {
	case schema.OutliersIQR:
		return all.IQRFence()
	case schema.OutliersMAD:
		return all.MADFence()
	case schema.OutliersZScore:
		return all.ZScoreFence()
	case schema.OutliersGrubbs:
		return all.GrubbsFence()
	default:
		return all.NoFence()
	}
}

func (c *contender) describeBatches() {
	if slices.ContainsFunc(c.Processes, func(p schema.Process) bool { return len(p.Samples.Ops) == 0 }) {
		return
	}
	extent := extentOf(c.Processes)
	c.Summary.OpsPerSample, c.Summary.SampleNs = known(extent.ops/extent.samples), known(extent.elapsedNs/extent.samples)
}

func medianOver(processes []schema.Process, field func(*schema.Process) *float64) *float64 {
	var values []float64
	for i := range processes {
		if value := field(&processes[i]); value != nil {
			values = append(values, *value)
		}
	}
	if len(values) == 0 {
		return nil
	}
	return known(stats.Median(values))
}

func latencyOf(processes []schema.Process) *schema.Latency {
	var calls []float64
	for i := range processes {
		calls = append(calls, processes[i].CallsNs...)
	}
	if len(calls) == 0 {
		return nil
	}
	sorted := stats.Sort(calls, nil)
	latency := &schema.Latency{Calls: len(calls), P50Ns: sorted.NearestRank(500), MaxNs: sorted.Max()}
	if len(calls) >= 100 {
		latency.P99Ns = known(sorted.NearestRank(990))
	}
	if len(calls) >= 1000 {
		latency.P999Ns = known(sorted.NearestRank(999))
	}
	return latency
}
