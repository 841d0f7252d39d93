package main

import (
	"context"
	"math/rand/v2"
)

// chain is the yardstick of the large heaps.
var chain = side{adapter: "go", setup: "NewChain", function: "RunChain"}

func largeHeap(adapter string, args ...string) experiment {
	return experiment{sides: []side{chain, {adapter: adapter, args: args, setup: "NewHeap", function: "Churn"}}}
}

var cacheSized = experiment{
	sides:  []side{{adapter: "go", setup: "NewStream", function: "Step"}, {adapter: "go", setup: "NewChase", function: "Step"}},
	params: object{"kib": []int{1024}},
}

// The reference gives each side the longest turn there is: a run of its own, in
// which it is never suspended. Its precision comes from pooling trials, and the
// chain is so steady that a short run does.
var (
	longRun  = object{"sample_time": "40ms", "samples": 110, "min_samples": 110, "processes": 2, "max_processes": 2}
	shortRun = object{"processes": 2, "max_processes": 2}
)

// biasTrial runs the default preset and the reference one right after the other,
// in random order: work that waits for memory drifts by 20% within minutes.
func biasTrial(e experiment) trialFunc {
	return func(ctx context.Context, l *lab, _ int) ([]observation, error) {
		var seen observation
		var reference float64
		steps := []func() error{
			func() error {
				report, err := l.measure(ctx, e)
				if err == nil {
					seen = observe(report, 1, e.sides[1].adapter, 0)
				}
				return err
			},
			func() (err error) {
				reference, err = l.ratioAlone(ctx, e)
				return err
			},
		}
		for _, i := range rand.Perm(len(steps)) {
			if err := steps[i](); err != nil {
				return nil, err
			}
		}
		seen.Truth = reference
		return []observation{seen}, nil
	}
}

func (l *lab) ratioAlone(ctx context.Context, e experiment) (float64, error) {
	var timesNs [2]float64
	for i, s := range e.sides {
		alone := experiment{sides: []side{s}, params: e.params, settings: longRun}
		if s.function == chain.function {
			alone.settings = shortRun
		}
		report, err := l.measure(ctx, alone)
		if err != nil {
			return 0, err
		}
		timesNs[i] = report.Results[0].Summary.TimeNs
	}
	return timesNs[1] / timesNs[0], nil
}
