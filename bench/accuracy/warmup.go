package main

import (
	"context"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// thirtySeconds is in samples of the default preset.
	thirtySeconds = "6000"
	earlySamples  = 100
	lateSamples   = 1000
)

var builtinBenchmarks = []string{"sieve", "binary-trees", "n-body", "hash-map", "string-building", "fannkuch"}

// warmupTrial lets one process of each runtime run on for 30 s after its warm-up,
// and holds its first half second against its last five. What the machine itself
// did in between shows in the other three, and is divided out.
func warmupTrial(ctx context.Context, l *lab, i int) ([]observation, error) {
	benchmark := builtinBenchmarks[i%len(builtinBenchmarks)]
	report, err := l.orchestrate(ctx, "builtin:default", "--filter", "^"+benchmark+"$", "--processes", "1", "--samples", thirtySeconds)
	if err != nil {
		return nil, err
	}
	var changes []float64
	for _, result := range report.Results {
		samples := &result.Processes[0].Samples
		changes = append(changes, levelOf(samples, 0, earlySamples)/levelOf(samples, samples.Len()-lateSamples, samples.Len()))
	}
	var observations []observation
	for index, result := range report.Results {
		machine := median(slices.Delete(slices.Clone(changes), index, index+1))
		observations = append(observations, observation{
			Tool: "orchestrate", Workload: benchmark + " on " + result.Runtime, Truth: 1, Ratio: changes[index] / machine,
			Flagged: result.Processes[0].Warmup.End == schema.WarmupTimeout,
		})
	}
	return observations, nil
}

func levelOf(samples *schema.Samples, from, to int) float64 {
	var times []float64
	for i := from; i < to; i++ {
		times = append(times, samples.NsPerOp(i))
	}
	return median(times)
}
