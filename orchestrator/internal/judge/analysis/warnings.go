package analysis

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	emptyLoopFactor = 2
	// heavyPauseShare is the part of the time in pauses that makes a result one
	// about the collector.
	heavyPauseShare = 0.2
	// enoughCollections is per process, where they cost at least noticeableShare.
	enoughCollections = 3
	noticeableShare   = 0.05
	// briskAllocation, in bytes per nanosecond, is 200 MB/s.
	briskAllocation = 0.2
)

// check returns a warning about c, or nil. The peers are all contenders of its case.
type check func(c *contender, peers []*contender) *schema.Warning

// checks is ordered by how much each one should shake the reader's trust.
var checks = []check{
	optimisedAway, unsettled, stillCompiling, levelShift, drift, oddProcess, starved,
	ofService(overloaded), ofService(generatorBound), ofService(generatorLate), ofService(connectionBound),
	fewCollections, heavyCollections, bimodal, meanPartsFromTime, oneProcess, noisyWarmup,
}

func warningsFor(c *contender, peers []*contender) []schema.Warning {
	var warnings []schema.Warning
	for _, check := range checks {
		if warning := check(c, peers); warning != nil {
			warnings = append(warnings, *warning)
		}
	}
	return warnings
}

// warn builds a warning. Its message says what was seen, in words that need no manual.
// Its advice opens with whether the number can be used, and then says what to do.
func warn(code, advice, format string, args ...any) *schema.Warning {
	return &schema.Warning{Code: code, Message: fmt.Sprintf(format, args...), Advice: advice}
}

func optimisedAway(c *contender, _ []*contender) *schema.Warning {
	empty := c.Summary.EmptyLoopNs
	if empty == nil || c.Summary.TimeNs > emptyLoopFactor**empty {
		return nil
	}
	return warn("near-empty-loop", "do not use this time unless the work really is that small: the compiler may have removed it. Make the result depend on the params, and do more in each call",
		"it takes at most twice as long as a function that does nothing (%s ns)", twoDigits(*empty))
}

// twoDigits rounds like %.2g, but never writes an exponent.
func twoDigits(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func unsettled(c *contender, _ []*contender) *schema.Warning {
	timedOut := c.warmupsEndedBy(schema.WarmupTimeout)
	if len(timedOut) == 0 {
		return nil
	}
	var causes []string
	for _, warmup := range timedOut {
		if warmup.Waiting != "" && !slices.Contains(causes, warmup.Waiting) {
			causes = append(causes, warmup.Waiting)
		}
	}
	if c.Summary.UpperBound {
		return warn("unsettled", "use this time only as an upper limit; it gets no verdict. Give it longer, as with --warmup-timeout 1m",
			"%d of %d processes never warmed up: %s", len(timedOut), len(c.Processes), strings.Join(causes, "; "))
	}
	return warn("unsettled", "use this time with care: it may change once the program is warm. Give it longer, as with --warmup-timeout 1m",
		"warm-up ran out of time in %d of %d processes (%s)", len(timedOut), len(c.Processes), strings.Join(causes, "; "))
}

// stillCompiling covers the warm-up modes that do not wait for the compiler.
func stillCompiling(c *contender, _ []*contender) *schema.Warning {
	cold := 0
	for i := range c.Processes {
		warmup, compiled := c.Processes[i].Warmup, c.Processes[i].Samples.Readings[schema.Compiled]
		if warmup != nil && (warmup.End == schema.WarmupFixed || warmup.End == schema.WarmupCV) &&
			len(compiled) > 0 && compiled[len(compiled)-1] > compiled[0] {
			cold++
		}
	}
	if cold == 0 {
		return nil
	}
	return warn("still-compiling", "do not use this time for a long-running program: it may be far too high. Use --warmup-mode adaptive, or a larger --warmup",
		"the runtime was still compiling code while it was timed, in %d of %d processes", cold, len(c.Processes))
}

func noisyWarmup(c *contender, _ []*contender) *schema.Warning {
	noisy := len(c.warmupsEndedBy(schema.WarmupSteadyNoisy))
	if 2*noisy <= len(c.Processes) {
		return nil
	}
	return warn("noisy-warmup", "the time can be used: it had stopped falling, and its interval includes the noise. A quieter machine narrows it",
		"timings still jumped about when warm-up ended, in %d of %d processes", noisy, len(c.Processes))
}

func (c *contender) warmupsEndedBy(end schema.WarmupEnd) []*schema.Warmup {
	var warmups []*schema.Warmup
	for i := range c.Processes {
		if warmup := c.Processes[i].Warmup; warmup != nil && warmup.End == end {
			warmups = append(warmups, warmup)
		}
	}
	return warmups
}

// starved counts only the samples that stayed in the time.
func starved(c *contender, _ []*contender) *schema.Warning {
	var waitedNs, elapsedNs float64
	for _, process := range c.Processes {
		waits := slices.Clone(process.Samples.Readings[schema.StarvedNs])
		times := slices.Clone(process.Samples.WallNs()[:len(waits)])
		for _, i := range process.Samples.Dropped[:min(len(waits), len(process.Samples.Dropped))] {
			waits[i], times[i] = 0, 0
		}
		waitedNs, elapsedNs = waitedNs+floats.Sum(waits), elapsedNs+floats.Sum(times)
	}
	if share := waitedNs / elapsedNs; share >= noticeableShare {
		return warn("starved", "use this time with care: it is too high, and its ratio may be off. Close other programs and run again; orchestrate doctor shows the load",
			"the machine was busy, so it waited for a CPU for %.0f%% of the time", 100*share)
	}
	return nil
}

func (c *contender) pauseShare() float64 {
	return totalOf(c.Processes, schema.GCPauseNs) / extentOf(c.Processes).elapsedNs
}

func heavyCollections(c *contender, _ []*contender) *schema.Warning {
	if share := c.pauseShare(); share >= heavyPauseShare {
		return warn("heavy-gc", "the time can be used for this heap size and collector only. Set both as in production",
			"garbage collection paused it for %.0f%% of the time", 100*share)
	}
	return nil
}

// fewCollections covers both ways to miss the cost of garbage: collections that
// are dear but rare, and brisk allocation that no collection has yet paid for.
func fewCollections(c *contender, _ []*contender) *schema.Warning {
	collections := c.Summary.GCCount
	if collections == nil || *collections >= enoughCollections*float64(len(c.Processes)) {
		return nil
	}
	elapsed := extentOf(c.Processes).elapsedNs
	dear := c.pauseShare() >= noticeableShare || (*collections > 0 && totalOf(c.Processes, schema.CPUNs)/elapsed > 1.1)
	unpaid := *collections == 0 && !c.collectedCheaplyInWarmup() && totalOf(c.Processes, schema.AllocBytes)/elapsed >= briskAllocation
	if !dear && !unpaid {
		return nil
	}
	return warn("few-collections", "use this time with care: it may hold too little or too much of their cost. Raise --samples or the setting process_time, or give the runtime a smaller heap",
		"too few garbage collections happened while it was timed: %.1f per process", *collections/float64(len(c.Processes)))
}

// collectedCheaplyInWarmup is true if each warm-up saw what a collection costs, and it was little.
func (c *contender) collectedCheaplyInWarmup() bool {
	var warmups []schema.Process
	for _, process := range c.Processes {
		if process.Warmup == nil {
			return false
		}
		warmups = append(warmups, schema.Process{Samples: process.Warmup.Samples})
	}
	return totalOf(warmups, schema.GCCount) > 0 && totalOf(warmups, schema.GCPauseNs) < noticeableShare*extentOf(warmups).elapsedNs
}

func meanPartsFromTime(c *contender, _ []*contender) *schema.Warning {
	if interval := c.Summary.TimeInterval; c.Summary.Basis == schema.BetweenProcesses && interval.Low <= c.Summary.MeanNs && c.Summary.MeanNs <= interval.High {
		return nil
	}
	if gap := c.Summary.MeanNs/c.Summary.TimeNs - 1; math.Abs(gap) > noticeableShare {
		return warn("mean-differs", "use the time shown, which is time_ns in the CSV: slow samples are real costs too",
			"the CSV's mean_ns, which leaves out unusual samples, is %.0f%% of the time shown", 100*(1+gap))
	}
	return nil
}

func oneProcess(c *contender, _ []*contender) *schema.Warning {
	if len(c.Processes) > 1 {
		return nil
	}
	return warn("one-process", "use this time as a rough figure; it gets no verdict. Measure at least 5 processes, forks or runs",
		"only one process was measured, so the interval does not show how much the next one may differ")
}
