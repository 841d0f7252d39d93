package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/stats"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	coolingRounds = 5
	// confirmingFactor times as many more follow a first sign, since a false alarm
	// would lengthen every later set.
	confirmingFactor = 2
	// coolingFactor is how much slower the start of a turn must be than the rest to
	// show that a contender lives on what its neighbours push out of the caches.
	coolingFactor = 1.5
	// machineSwing is as much as a machine's own speed changes between a warm-up and
	// the rounds. A turn that is slower still has been cold from start to end.
	machineSwing = 1.5
	// longestCoolableCall is about what refilling quiet caches takes. A longer call
	// is a long turn by itself.
	longestCoolableCall = 20 * time.Millisecond
)

// switchingCools says whether taking turns costs any contender its caches, for
// which a lead-in alone does not make up. That comes and goes with the machine's
// other work, so once it has been seen it holds for all later sets.
func (s *Set) switchingCools(ctx context.Context, processes []*process) bool {
	if len(processes) < 2 || s.Settings.TurnTime > 0 || !slices.ContainsFunc(processes, (*process).coolable) {
		return false
	}
	if previous := processes[0].previous(); previous != nil && previous.Pace == schema.PaceCooling {
		return true
	}
	probes := make([]coolingProbe, len(processes))
	rounds := min(coolingRounds, max(1, int(coolingRounds*longestCoolableCall/slowestCall(processes))))
	if probeCooling(ctx, processes, probes, rounds) && probeCooling(ctx, processes, probes, confirmingFactor*rounds) {
		return true
	}
	// These costs were seen at the same moments, unlike those of the warm-ups, and
	// so give batches of equal length on which a turn's fixed costs weigh alike.
	for i, p := range processes {
		if len(probes[i].costs) >= coolingRounds {
			p.costs = probes[i].costs
		}
	}
	return false
}

// probeCooling adds rounds to the probes, and says whether any now shows cooling.
func probeCooling(ctx context.Context, processes []*process, probes []coolingProbe, rounds int) bool {
	for range rounds {
		// Those that only sweep come first, so that even a single round shows what they do.
		for _, coolable := range []bool{false, true} {
			for i, p := range processes {
				if p.coolable() == coolable {
					p.turn(func() error { return probes[i].play(ctx, p) })
				}
			}
		}
	}
	return slices.ContainsFunc(probes, coolingProbe.cooled)
}

func (p *process) coolable() bool {
	return !p.Program.WholeCommand && p.costNs() <= float64(longestCoolableCall)
}

// coolingProbe is what one process showed in a few unrecorded rounds.
type coolingProbe struct {
	// factors hold the start of each turn over the warm time, and costs the rest.
	factors, costs []float64
}

func (t coolingProbe) cooled() bool {
	return len(t.factors) > 0 && stats.Median(t.factors) > coolingFactor
}

func (t *coolingProbe) play(ctx context.Context, p *process) error {
	start, err := p.run(ctx, wholeOps(leadInShare*float64(p.ops)))
	if err != nil {
		return fmt.Errorf("in warm-up: %w", err)
	}
	if !p.coolable() {
		return nil
	}
	rest, cost, err := p.runAndPrice(ctx)
	if err != nil {
		return fmt.Errorf("in warm-up: %w", err)
	}
	t.factors = append(t.factors, unstarvedNsPerOp(start)/min(unstarvedNsPerOp(rest), machineSwing*p.costNs()))
	t.costs = append(t.costs, cost)
	return nil
}

func unstarvedNsPerOp(batch adapters.Batch) float64 {
	return (batch.ElapsedNs - batch.Readings[schema.StarvedNs]) / float64(batch.Ops)
}
