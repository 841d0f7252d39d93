package validate

import (
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// batches lists a process's samples as time over operations.
func batches(samples *schema.Samples) []portion {
	list := make([]portion, len(samples.ElapsedNs))
	for i, elapsed := range samples.ElapsedNs {
		list[i] = portion{total: elapsed, size: 1, times: 1}
	}
	for i, ops := range samples.Ops {
		list[i].size = ops
	}
	for i, weight := range samples.Weight {
		list[i].times = weight
	}
	return list
}

// summarize also returns the headline time with its uncertainty.
func summarize(processes []schema.Process, method schema.OutlierMethod) (*schema.Summary, estimate) {
	summary := &schema.Summary{Processes: len(processes), Basis: schema.OverSamples, OutlierMethod: method}
	var time estimate
	for i := range processes {
		samples := &processes[i].Samples
		list := batches(samples)
		for _, dropped := range samples.Dropped {
			list[dropped].times = 0
			summary.Dropped++
		}
		time = rate(list)
		summary.UpperBound = summary.UpperBound || processes[i].Warmup != nil && processes[i].Warmup.Cold
		summary.ProcessTimesNs = append(summary.ProcessTimesNs, time.value)
	}
	if len(processes) > 1 {
		summary.Basis, time = schema.BetweenProcesses, tallyOf(summary.ProcessTimesNs).mean()
	}
	summary.TimeNs, summary.TimeInterval = time.value, time.bounds(notNegative)
	describe(summary, processes)
	return summary, time
}

// describe fills the figures that come from the pooled samples.
func describe(summary *schema.Summary, processes []schema.Process) {
	var all, kept tally
	for i := range processes {
		for _, batch := range batches(&processes[i].Samples) {
			all = append(all, entry{batch.total / batch.size, batch.times})
		}
	}
	low, high := all.ordered().fence(summary.OutlierMethod)
	var keptByProcess []portion
	for i := range processes {
		collections := processes[i].Samples.Readings[schema.GCCount]
		sum := portion{times: 1}
		for j, batch := range batches(&processes[i].Samples) {
			if value := batch.total / batch.size; low <= value && value <= high || len(collections) > 0 && collections[j] != 0 {
				kept = append(kept, entry{value, batch.times})
				sum.total, sum.size = sum.total+value*batch.times, sum.size+batch.times
			}
		}
		if sum.size > 0 {
			keptByProcess = append(keptByProcess, sum)
		}
	}
	n, mean, squares := kept.ordered().spread()
	deviation := math.Sqrt(squares / (n - 1))
	summary.Samples, summary.OutliersRemoved = int64(all.count()), int64(all.count()-n)
	summary.P50Ns, summary.P95Ns = all.nearestRank(500), all.nearestRank(950)
	summary.MeanNs, summary.MedianNs, summary.MinNs, summary.MaxNs = mean, kept.quantile(0.5), kept.ranked(1), kept.ranked(n)
	summary.StdDevNs, summary.CVPct, summary.OpsPerSec = finite(deviation), finite(deviation/mean*100), finite(1e9/mean)
	if len(processes) > 1 {
		summary.MeanInterval = rate(keptByProcess).bounds(notNegative)
	} else {
		summary.MeanInterval = kept.mean().bounds(notNegative)
	}
}
