package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// peer compares baseRounds with rounds in about the given time.
type peer func(ctx context.Context, l *lab, rounds int, budget time.Duration) (observation, error)

// peersTrial gives each peer the wall time that orchestrate has just taken.
func peersTrial(ctx context.Context, l *lab, rounds int, adapter string, peers ...peer) ([]observation, error) {
	report, err := l.measure(ctx, experiment{sides: []side{sieves(adapter, baseRounds), sieves(adapter, rounds)}})
	if err != nil {
		return nil, err
	}
	observations := []observation{observe(report, 1, adapter, plantedRatio(rounds))}
	for _, compare := range peers {
		start := time.Now()
		seen, err := compare(ctx, l, rounds, report.FinishedAt.Sub(report.StartedAt))
		if err != nil {
			return nil, err
		}
		seen.Workload, seen.Truth, seen.Seconds = adapter, plantedRatio(rounds), time.Since(start).Seconds()
		observations = append(observations, seen)
	}
	return observations, nil
}

func roundsVariable(rounds int) string { return fmt.Sprint("ROUNDS=", rounds) }

// byErrorBars reads two means as the manuals of JMH and hyperfine do: they differ
// if their error bars lie apart.
func byErrorBars(tool string, base, baseError, other, otherError float64) observation {
	seen := observation{Tool: tool, Ratio: other / base, Verdict: schema.VerdictUnclear}
	if math.Abs(other-base) > baseError+otherError {
		seen.Verdict = directionOf(seen.Ratio)
	}
	return seen
}

func directionOf(ratio float64) schema.Verdict {
	if ratio < 1 {
		return schema.VerdictFaster
	}
	return schema.VerdictSlower
}
