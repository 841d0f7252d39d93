package main

import (
	"context"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// thirtySeconds is in samples of the default preset.
	thirtySeconds = "6000"
	earlySamples  = 100
	lateSamples   = 1000
)

var builtinBenchmarks = []string{"sieve", "binary-trees", "n-body", "hash-map", "string-building", "fannkuch"}

// warmupTrial lets processes run on for 30 s after their warm-up, and holds the
// first half second of each against its last five. There are two sets, since only
// the second may warm up side by side.
func warmupTrial(ctx context.Context, l *lab, i int) ([]observation, error) {
	benchmark := builtinBenchmarks[i%len(builtinBenchmarks)]
	report, err := l.orchestrate(ctx, "builtin:default", "--filter", "^"+benchmark+"$", "--processes", "2", "--samples", thirtySeconds)
	if err != nil {
		return nil, err
	}
	var observations []observation
	for _, result := range report.Results {
		for set, process := range result.Processes {
			// What the machine did in between shows in the others too, and is divided out.
			var changes []float64
			for _, other := range report.Results {
				if other.Runtime != result.Runtime {
					changes = append(changes, earlyOverLate(&process.Samples, &other.Processes[set].Samples))
				}
			}
			observations = append(observations, observation{
				Tool: "orchestrate", Workload: benchmark + " on " + result.Runtime, Truth: 1, Ratio: median(changes),
				Flagged: process.Warmup.End == schema.WarmupTimeout,
			})
		}
	}
	return observations, nil
}

func earlyOverLate(own, other *schema.Samples) float64 {
	ratios := make([]float64, own.Len())
	for i := range ratios {
		ratios[i] = own.NsPerOp(i) / other.NsPerOp(i)
	}
	return median(ratios[:earlySamples]) / median(ratios[len(ratios)-lateSamples:])
}
