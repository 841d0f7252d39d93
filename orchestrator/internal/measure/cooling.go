package measure

import (
	"context"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/stats"
)

const (
	coolingRounds = 5
	// coolingFactor is how much slower the start of a turn must be than the rest to
	// show that a contender lives on what its neighbours push out of the caches.
	coolingFactor = 1.5
)

// switchingCools plays a few unrecorded rounds to see whether taking turns costs
// any contender its caches. A lead-in alone does not make up for that.
func (s *Set) switchingCools(ctx context.Context, players []*player) bool {
	if len(players) < 2 || s.Settings.TurnTime > 0 {
		return false
	}
	factors := make([][]float64, len(players))
	for range coolingRounds {
		for i, p := range players {
			if p.leadInOps() == 0 {
				continue
			}
			p.turn(func() error {
				factor, err := p.coldOverWarm(ctx)
				if err != nil {
					return fmt.Errorf("in warm-up: %w", err)
				}
				factors[i] = append(factors[i], factor)
				return nil
			})
		}
	}
	return slices.ContainsFunc(factors, func(own []float64) bool { return len(own) > 0 && stats.Median(own) > coolingFactor })
}

func (p *player) coldOverWarm(ctx context.Context) (float64, error) {
	cold, err := p.process.Run(ctx, p.leadInOps())
	if err != nil {
		return 0, err
	}
	warm, err := p.process.Run(ctx, p.ops)
	return (cold.ElapsedNs / float64(cold.Ops)) / (warm.ElapsedNs / float64(warm.Ops)), err
}

func (p *player) leadInOps() int64 { return int64(leadInShare * float64(p.ops)) }
