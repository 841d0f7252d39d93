package policy

import (
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// Since is a view of the samples from index first on.
func Since(samples *schema.Samples, first int) *schema.Samples {
	view := &schema.Samples{ElapsedNs: samples.ElapsedNs[first:], Ops: samples.Ops[first:], Readings: map[schema.Metric][]float64{}}
	if samples.Round != nil {
		view.Round = samples.Round[first:]
	}
	for metric, column := range samples.Readings {
		view.Readings[metric] = column[first:]
	}
	return view
}

// ranNs is the time of sample i, less any for which another program had the CPU.
func ranNs(samples *schema.Samples, i int) float64 {
	if starved := samples.Readings[schema.StarvedNs]; starved != nil {
		return samples.ElapsedNs[i] - starved[i]
	}
	return samples.ElapsedNs[i]
}

// costsOf gives ranNs per operation.
func costsOf(samples *schema.Samples) []float64 {
	costs := make([]float64, samples.Len())
	for i := range costs {
		costs[i] = ranNs(samples, i) / samples.Ops[i]
	}
	return costs
}

func typicalCost(samples *schema.Samples) float64 { return stats.Median(costsOf(samples)) }

// lastStretch finds where the last lengthNs of a series begins, and how long that stretch really is.
func lastStretch(samples *schema.Samples, lengthNs float64) (first int, stretchNs float64) {
	for first = samples.Len(); first > 0 && stretchNs < lengthNs; {
		first--
		stretchNs += ranNs(samples, first)
	}
	return first, stretchNs
}

// busyCores is how many CPUs a process had or wanted, on average. It is 0 if unknown.
func busyCores(samples *schema.Samples) float64 {
	return (sum(samples.Readings[schema.CPUNs]) + sum(samples.Readings[schema.StarvedNs])) / sum(samples.ElapsedNs)
}

func sum(values []float64) float64 {
	total := 0.0
	for _, value := range values {
		total += value
	}
	return total
}
