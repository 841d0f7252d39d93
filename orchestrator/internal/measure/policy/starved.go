package policy

import (
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// leastKeptShare of the rounds must be clean for the rest to be dropped.
// Otherwise the load is the machine's normal state, and is reported as that.
const leastKeptShare = 0.2

// StarvedRounds lists, for every contender alike, the rounds in which another program
// kept one of them from the CPU. A sample's size is never the evidence. A long batch
// is more likely to meet load, so where bursts matter none is listed: more than their
// share of bursts would go with them.
func StarvedRounds(turns schema.Turns, processes []*schema.Samples) []int {
	if turns.PerTurn > 1 || turns.Period > 0 || len(processes) == 0 {
		return nil
	}
	var spoiled []int
	rounds := processes[0].Len()
	for round := range rounds {
		if slices.ContainsFunc(processes, func(s *schema.Samples) bool { return ranNs(s, round) < (1-leastShare)*s.ElapsedNs[round] }) {
			spoiled = append(spoiled, round)
		}
	}
	if float64(rounds-len(spoiled)) < max(2, leastKeptShare*float64(rounds)) {
		return nil
	}
	return spoiled
}
