package schedule

import (
	"context"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// Time alone cannot tell a sort in place from a table that is built on first use: in
// both, the first call on a state is the slow one. So a probe first looks at what
// calls do to the state, and times them only if the first one destroys something.
const (
	// probeLimit ends a probe, which is not begun if fewestPairs would not fit.
	probeLimit = 30 * time.Second
	// pairsTime is how long pairs of calls are added beyond the fewest.
	pairsTime              = 300 * time.Millisecond
	fewestPairs, mostPairs = 3, 15
	// leastGapNs is more than cold code and the clock add to a single call.
	leastGapNs = 2000
	// manyValues tells data from a few flags and counts.
	manyValues = 6
	// A fresh call must take this many times as long as a used one. A moved position
	// is weaker evidence than rewritten data, and leaves next to no work.
	rewrittenRatio, exhaustedRatio = 1.5, 10
)

var stateConsumed = schema.Warning{
	Code:    "state-consumed",
	Message: "the first call uses up what setup made, and the timed calls have less to do",
	Advice:  "do not use this time: it is too low. Restore the input in a reset function, or work on a copy of it",
}

// consumesState launches one more process, where the benchmark keeps state. Whatever
// goes wrong there, such as a setup that cannot run twice, is no evidence.
func consumesState(ctx context.Context, info adapters.Info) bool {
	if info.Probe == nil || *info.ColdStartNs > float64(probeLimit/(fewestPairs+1)) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	probe, err := info.Probe(ctx)
	if err != nil {
		return false
	}
	defer probe.Close()
	var sketches [3][]float64
	for i := range sketches {
		if i > 0 {
			_, err = probe.TimeCall(ctx)
		}
		if err == nil {
			sketches[i], err = probe.Sketch(ctx)
		}
		if err != nil || len(sketches[i]) == 0 {
			return false
		}
	}
	ratio, suspect := ratioToProve(sketches[0], sketches[1], sketches[2])
	return suspect && freshIsSlower(timePairs(ctx, probe), ratio)
}

// ratioToProve judges sketches of the state before any call, after one and after two.
// One that grows is being built, and one that goes on changing is not used up. A single
// value may, since a collection counts its changes.
func ratioToProve(fresh, used, usedTwice []float64) (ratio float64, suspect bool) {
	switch {
	case len(used) > len(fresh) || len(usedTwice) != len(used) || len(changesOf(used, usedTwice)) > 1:
		return 0, false
	case len(used) < len(fresh):
		return rewrittenRatio, len(fresh)-len(used) >= manyValues
	}
	changes := changesOf(fresh, used)
	// Filling in a blank table overwrites one value many times.
	overwritten := map[float64]bool{}
	for _, c := range changes {
		overwritten[c.from] = true
	}
	if len(overwritten) >= manyValues {
		return rewrittenRatio, true
	}
	if ticksOff(changes) {
		return exhaustedRatio, true
	}
	reachedTheEnd := slices.ContainsFunc(changes, func(c change) bool {
		return c.to >= manyValues && slices.Contains(fresh, c.to) || c.to == 0 && c.from >= manyValues
	})
	markedAsReady := slices.ContainsFunc(changes, func(c change) bool { return c.from == 0 && c.to == 1 })
	return exhaustedRatio, reachedTheEnd && !markedAsReady && len(changes) < manyValues && slices.Equal(used, usedTwice)
}

// ticksOff is true if many items got the same mark. A table that is filled in on first use
// gets different values, or else flags that lie side by side and began as zero.
func ticksOff(changes []change) bool {
	for i := 1; i < len(changes); i++ {
		if c, before := changes[i], changes[i-1]; c.to != before.to || c.from == 0 && c.at == before.at+1 {
			return false
		}
	}
	return len(changes) >= manyValues
}

type change struct {
	at       int
	from, to float64
}

func changesOf(before, after []float64) (changes []change) {
	for i := range before {
		if before[i] != after[i] {
			changes = append(changes, change{i, before[i], after[i]})
		}
	}
	return changes
}

// callPair is the times of the first and second call on one state.
type callPair struct{ freshNs, usedNs float64 }

func timePairs(ctx context.Context, probe adapters.Probe) (pairs []callPair) {
	for start := time.Now(); len(pairs) < fewestPairs || len(pairs) < mostPairs && time.Since(start) < pairsTime; {
		if probe.Renew(ctx) != nil {
			break
		}
		freshNs, freshErr := probe.TimeCall(ctx)
		usedNs, usedErr := probe.TimeCall(ctx)
		if freshErr != nil || usedErr != nil {
			break
		}
		pairs = append(pairs, callPair{freshNs, usedNs})
	}
	return pairs
}

// freshIsSlower wants three pairs in four to show the ratio. Noise strikes either call
// alike, and a compiler can step in between the two only now and then.
func freshIsSlower(pairs []callPair, ratio float64) bool {
	slower := 0
	for _, pair := range pairs {
		if pair.freshNs >= max(ratio*pair.usedNs, pair.usedNs+leastGapNs) {
			slower++
		}
	}
	return len(pairs) >= fewestPairs && 4*slower >= 3*len(pairs)
}
