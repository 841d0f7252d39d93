package policy

import (
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	// ProfileBudget is the usual wall time for all the profiled processes of one contender.
	ProfileBudget = 9500 * time.Millisecond
	// ProfileBatch dwarfs the cost of a request, and AllocationSpan holds thousands of samples.
	ProfileBatch   = 25 * time.Millisecond
	AllocationSpan = 200 * time.Millisecond

	// leastSampling is kept even where warm-up alone takes the budget.
	leastSampling = time.Second
	// Two processes show that they differ, and four by how much. A larger budget buys more.
	leastProfiled, usualProfiled, mostProfiled = 2, 4, 10
	budgetPerProcess                           = 4 * time.Second
)

// ProfileSpan plans the next set of profiled processes. All times are per contender: the
// budget, what the earlier sets took, and what this one takes beside its sampling. It returns
// how long to sample, and how many sets will follow.
func ProfileSpan(done int, budget, spent, overhead time.Duration) (span time.Duration, later int) {
	left, wanted := budget-spent, min(mostProfiled, max(usualProfiled, int(budget/budgetPerProcess)))
	// At least half of the time should go to sampling.
	sets := max(1, leastProfiled-done, min(wanted-done, int(left/(overhead+max(overhead, leastSampling)))))
	return max(leastSampling, left/time.Duration(sets)-overhead), sets - 1
}

// ProfileTurn is no shorter than the turns in which the case was measured, and whole
// where those were, since being suspended would change what is sampled.
func ProfileTurn(measured []schema.Process, span time.Duration) time.Duration {
	turns := measured[0].Turns
	if turns == nil || turns.PerTurn >= turns.Samples {
		return span
	}
	return max(4*ProfileBatch, time.Duration(turns.PerTurn)*turns.SampleTime)
}
