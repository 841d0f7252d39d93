package engine

import (
	"math"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/stats"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	cvWindow = 20
	// A level is the median of levelBlock iterations, and is held against those of
	// the last levelMemory.
	levelBlock  = 20
	levelMemory = 100
	levelChange = 0.03

	// A tiered compiler rests between tiers: .NET for up to two spells of 100 ms,
	// ten times that on one CPU, and then for 30 calls.
	compilerRest       = 220 * time.Millisecond
	oneCoreRestFactor  = 10
	callsBeforeTiering = 35

	// briskGrowth of resident memory, in bytes per nanosecond, is 25 MB/s. Touching
	// fresh pages at ten times that rate can add a third to the time.
	briskGrowth = 0.025
	// A heap that has grown by both of these in the last third of the warm-up is
	// still being sized.
	creepShare = 0.01
	creepBytes = 2 << 20
	// briskAllocation, in bytes per nanosecond, is 100 MB/s. A process that
	// allocates so fast is not in its steady state until it has collected.
	briskAllocation  = 0.1
	leastCollections = 2
)

// judge decides, check by check, whether a warm-up has ended.
type judge struct {
	settings schema.Settings
	cores    int
	// calm and steady count the checks in a row with the CV on target, and with
	// nothing else to wait for.
	calm, steady int
	waiting      string
}

func (j *judge) check(samples *schema.Samples, undisturbed int) (end schema.WarmupEnd, settled bool) {
	done := samples.Len()
	if done < 2*levelBlock {
		return "", false
	}
	// Identical times of zero have no CV, and count as calm.
	onTarget := !(stats.MomentsOf(timesOf(since(samples, done-cvWindow)), nil).CVPct() >= j.settings.TargetCVPct)
	j.calm = inARow(j.calm, onTarget)
	unsettled := "the CV was above its target"
	if j.settings.WarmupMode == schema.ModeAdaptive {
		unsettled = j.unsettled(samples, undisturbed)
		j.steady = inARow(j.steady, unsettled == "")
	}
	if done < leastIterations {
		return "", false
	}
	j.waiting = unsettled
	switch {
	case j.settings.WarmupMode == schema.ModeCV:
		return schema.WarmupCV, j.calm >= checksInARow
	case unsettled == "" && creeping(samples):
		return "", false
	case j.calm >= checksInARow:
		return schema.WarmupSteady, j.steady >= checksInARow
	default:
		return schema.WarmupSteadyNoisy, j.steady >= checksInARow+j.calm
	}
}

// atTimeout spares a process that had settled and was only waiting for its CV,
// or for a heap that may creep for ever.
func (j *judge) atTimeout() (end schema.WarmupEnd, waiting string) {
	switch {
	case j.waiting != "":
		return schema.WarmupTimeout, j.waiting
	case j.calm >= checksInARow:
		return schema.WarmupSteady, ""
	default:
		return schema.WarmupSteadyNoisy, ""
	}
}

func inARow(count int, again bool) int {
	if again {
		return count + 1
	}
	return 0
}

// unsettled names what is still changing, or is empty.
func (j *judge) unsettled(samples *schema.Samples, undisturbed int) string {
	switch {
	case j.compiling(samples):
		return "the compiler was still at work"
	case growing(since(samples, samples.Len()-2*levelBlock)):
		return "memory was still growing"
	case uncollected(since(samples, undisturbed)):
		return "garbage had not yet been collected"
	case moving(timesOf(since(samples, max(0, samples.Len()-levelMemory-levelBlock)))):
		return "the time was still changing"
	}
	return ""
}

// compiling reports whether the compiler has been silent for less than it can rest.
func (j *judge) compiling(samples *schema.Samples) bool {
	compiled := samples.Readings[schema.Compiled]
	if len(compiled) == 0 {
		return false
	}
	rest := float64(compilerRest)
	if j.cores == 1 {
		rest *= oneCoreRestFactor
	}
	calls := float64(callsBeforeTiering)
	for i := len(compiled) - 1; i > 0 && compiled[i-1] == compiled[i]; i-- {
		if rest > 0 {
			rest -= samples.ElapsedNs[i]
		} else if calls -= samples.Ops[i]; calls <= 0 {
			return false
		}
	}
	// A total of zero is a runtime that has no compiler to wait for.
	return compiled[len(compiled)-1] != 0
}

func growing(window schema.Samples) bool {
	resident := window.Readings[schema.RSSBytes]
	if len(resident) == 0 {
		return false
	}
	half := len(resident) / 2
	return slices.Max(resident[half:])-slices.Max(resident[:half]) > briskGrowth*sum(window.ElapsedNs[half:])
}

// creeping reports whether a collector that takes much of the time is still
// enlarging its heap. It then collects less and less often, by too little to show
// in the time of a few iterations.
func creeping(samples *schema.Samples) bool {
	resident, lately := samples.Readings[schema.RSSBytes], samples.Len()*2/3
	if len(resident) == 0 {
		return false
	}
	var collections evidence
	collections.addCollections(since(samples, lately))
	before := slices.Max(resident[:lately])
	return collections.count > 0 && collections.share() >= heavyShare &&
		slices.Max(resident[lately:])-before > max(creepShare*before, creepBytes)
}

func uncollected(samples schema.Samples) bool {
	collections, allocated := samples.Readings[schema.GCCount], sum(samples.Readings[schema.AllocBytes])
	// More garbage than the process has memory was collected, if only between batches.
	if resident := samples.Readings[schema.RSSBytes]; len(resident) > 0 && allocated > slices.Max(resident) {
		return false
	}
	return len(collections) > 0 && sum(collections) < leastCollections && allocated >= briskAllocation*sum(samples.ElapsedNs)
}

// moving reports whether the latest iterations reached a level that the ones
// before had not. A machine that flips between speeds only revisits old levels.
func moving(times []float64) bool {
	latest := stats.Sort(times[len(times)-levelBlock:], nil)
	lowest, highest := math.Inf(1), 0.0
	for end := len(times) - levelBlock; end >= levelBlock; end -= checkEvery {
		level := stats.Median(times[end-levelBlock : end])
		lowest, highest = min(lowest, level), max(highest, level)
	}
	tolerance := max(levelChange*latest.Median(), latest.MAD())
	return latest.Median() < lowest-tolerance || latest.Median() > highest+tolerance
}
