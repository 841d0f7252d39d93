package jmh

import (
	"context"
	"errors"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// A time depends on the iteration's length if one that is stretch times as long moves it by growthFactor, in each of growthTrials.
	stretch, growthFactor, growthTrials = 8, 1.5, 2
	warmBatches                         = 5
)

var grows = schema.Warning{
	Code:    "drift",
	Message: "its time per operation changes through an iteration, and ours are far shorter than JMH's",
	Advice:  "use this time with care: JMH's may be several times as much or as little. Keep the state steady, or use SingleShotTime with a batchSize",
}

// growthNotes probes a benchmark whose state is renewed for each iteration. Only a steady one is remembered.
func growthNotes(ctx context.Context, program adapters.Program, args []string) []schema.Warning {
	var notes []schema.Warning
	// A failure shows again when the benchmark is measured.
	_, _, _ = cache.Get(ctx, cache.NewKey("jmh-steady", program.Build.Digest).Text(args...), func(string) error {
		process, err := program.Launch(ctx, adapters.Launch{})
		if err != nil {
			return err
		}
		defer process.Close()
		changes := changesWithLength(program.LeastBatch, func(ops int64) (nsPerOp float64) {
			var batch adapters.Batch
			if err == nil {
				batch, err = process.Run(ctx, adapters.Request{Ops: ops})
			}
			return max(batch.ElapsedNs, 1) / float64(max(batch.Ops, 1))
		})
		if changes && err == nil {
			notes, err = []schema.Warning{grows}, errors.New(grows.Message)
		}
		return err
	})
	return notes
}

// changesWithLength holds long batches against the short ones on both sides of each.
func changesWithLength(length time.Duration, run func(ops int64) (nsPerOp float64)) bool {
	latest := run(1)
	if latest > float64(length) {
		return false // Several such calls would cost more than measuring them.
	}
	// The harness turns operations back into time by the latest batch.
	runFor := func(length time.Duration) float64 {
		latest = run(max(1, int64(float64(length)/latest)))
		return latest
	}
	for range warmBatches {
		runFor(length)
	}
	for range growthTrials {
		before := latest
		long, after := runFor(stretch*length), runFor(length)
		if long <= growthFactor*max(before, after) && growthFactor*long >= min(before, after) {
			return false
		}
	}
	return true
}
