package main

import (
	"context"
	"slices"
	"time"
)

const baseRounds = 20

var adapters = []string{"go", "java", "dotnet", "node"}

// sameJavaCode keeps a planted ratio true. Once inlined, the sieve is compiled
// differently for each number of rounds, and 30 rounds can cost 1.6 times 20.
var sameJavaCode = []string{"-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,workloads.Workloads::sieve"}

func sieves(adapter string, rounds int) side {
	s := side{adapter: adapter, setup: "NewSieves", function: "RunSieves", rounds: rounds}
	if adapter == "java" {
		s.args = sameJavaCode
	}
	return s
}

func plantedRatio(rounds int) float64 { return float64(rounds) / baseRounds }

// identicalTrial compares a baseline with five copies of itself.
func identicalTrial(preset string) trialFunc {
	return roundsTrial(preset, adapters, slices.Repeat([]int{baseRounds}, 5)...)
}

// plantedTrial compares a baseline with copies that do 5% and 50% more work.
func plantedTrial(preset string) trialFunc { return roundsTrial(preset, adapters, 21, 30) }

// roundsTrial takes the adapters in turn.
func roundsTrial(preset string, adapters []string, others ...int) trialFunc {
	return func(ctx context.Context, l *lab, i int) ([]observation, error) {
		return compareRounds(ctx, l, preset, adapters[i%len(adapters)], others)
	}
}

func compareRounds(ctx context.Context, l *lab, preset, adapter string, others []int) ([]observation, error) {
	sides := []side{sieves(adapter, baseRounds)}
	for _, rounds := range others {
		sides = append(sides, sieves(adapter, rounds))
	}
	report, err := l.measure(ctx, experiment{sides: sides, preset: preset})
	if err != nil {
		return nil, err
	}
	var observations []observation
	for index := 1; index < len(sides); index++ {
		observations = append(observations, observe(report, index, adapter, plantedRatio(sides[index].rounds)))
	}
	return observations, nil
}

func stallTrial(ctx context.Context, l *lab, _ int) ([]observation, error) {
	// Both sides are one program: another build of the same work can differ by 3%.
	calm := side{adapter: "go", setup: "NewSieves", function: "RunStalling", rounds: baseRounds}
	stalling := calm
	stalling.stall = 20 * time.Millisecond
	report, err := l.measure(ctx, experiment{sides: []side{calm, stalling}})
	if err != nil {
		return nil, err
	}
	return []observation{observe(report, 1, "stall", 1.2)}, nil
}
