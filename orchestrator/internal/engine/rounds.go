package engine

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// leadInShare of a turn runs untimed at its start, to refill the caches that the
	// other contenders emptied. It varies by half from round to round, or collections
	// could fall into step with the turns and land in the lead-in every time.
	leadInShare = 0.2
	// starvedShare of a sample spent waiting for a CPU spoils its round.
	starvedShare = 0.05
	// leastKeptShare of the rounds must be clean for the rest to be dropped.
	// Otherwise the load is the machine's normal state, and is reported as that.
	leastKeptShare = 0.2
)

func (s *Set) measureRounds(ctx context.Context, processes []*process, pace pace) {
	for _, p := range processes {
		if warmup := &p.Process.Warmup.Samples; pace.period > 0 && warmup.Len() > 0 {
			// The latest batches may hold no burst, or nothing else. They only show what
			// an untimed reset adds.
			late := since(warmup, warmup.Len()/2)
			p.costs = []float64{max(slices.Min(p.costs), sum(late.ElapsedNs)/sum(late.Ops))}
		}
		p.ops, p.Process.Pace = p.opsFor(pace.sampleTime), pace.reason()
	}
	rounds := (pace.samples + pace.perTurn - 1) / pace.perTurn
	for round := -s.Settings.DiscardRounds; round < rounds; round++ {
		samples := min(pace.perTurn, pace.samples-max(0, round)*pace.perTurn)
		leadIn := leadInShare * (0.5 + s.Random.Float64())
		for _, i := range s.Random.Perm(len(processes)) {
			p := processes[i]
			before := p.Process.Samples.Len()
			p.turn(func() error {
				if err := p.play(ctx, round, p.leadInOps(pace, round, leadIn), samples); err != nil {
					return fmt.Errorf("while measuring: %w", err)
				}
				return nil
			})
			if p.Process.Samples.Len() > before {
				s.OnTurn(p.index, since(&p.Process.Samples, before))
			}
		}
	}
	// A long batch is more likely to meet load, so where bursts matter, dropping
	// starved rounds would also drop more than its share of bursts.
	if pace.perTurn == 1 && pace.period < pace.sampleTime {
		dropStarvedRounds(survivors(processes), pace.samples)
	}
}

// play is one turn. Rounds below zero are discarded, and kept as warm-up.
func (p *process) play(ctx context.Context, round int, leadInOps int64, samples int) error {
	if p.set.Settings.CollectEachRound {
		if err := p.collect(ctx); err != nil {
			return err
		}
	}
	if leadInOps > 0 {
		if _, err := p.run(ctx, leadInOps); err != nil {
			return err
		}
	}
	for range samples {
		batch, err := p.run(ctx, p.ops)
		if err != nil {
			return err
		}
		if round < 0 {
			record(&p.Process.Warmup.Samples, batch)
			continue
		}
		record(&p.Process.Samples, batch)
		p.Process.Samples.Round = append(p.Process.Samples.Round, round)
	}
	return nil
}

// leadInOps is the number of untimed calls that open a turn.
func (p *process) leadInOps(pace pace, round int, share float64) int64 {
	switch {
	case p.Program.WholeCommand:
		return 0
	case round == 0 && pace.period > pace.sampleTime:
		// Warm-up tends to end at one point of the cycle of bursts. Starting at a
		// random one gives every burst the same chance to be measured.
		return p.opsFor(time.Duration(p.set.Random.Float64() * float64(min(pace.period, p.set.Settings.ProcessTime))))
	case p.shares && (pace.perTurn == 1 || pace.cools):
		return int64(math.Round(share * float64(p.ops) * float64(pace.perTurn)))
	}
	return 0
}

// dropStarvedRounds marks, for every contender alike, the rounds in which another
// program kept one of them from the CPU. A sample's size is never the evidence.
func dropStarvedRounds(processes []*process, rounds int) {
	var spoiled []int
	for round := range rounds {
		if slices.ContainsFunc(processes, func(p *process) bool {
			starved := p.Process.Samples.Readings[schema.StarvedNs]
			return starved != nil && starved[round] > starvedShare*p.Process.Samples.ElapsedNs[round]
		}) {
			spoiled = append(spoiled, round)
		}
	}
	if float64(rounds-len(spoiled)) < max(2, leastKeptShare*float64(rounds)) {
		return
	}
	for _, p := range processes {
		p.Process.Samples.Dropped = spoiled
	}
}
