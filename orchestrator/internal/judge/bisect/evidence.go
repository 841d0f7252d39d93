package bisect

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// Lab measures commits side by side.
type Lab interface {
	// Measure gives a step batches of fresh processes for as long as it wants any.
	Measure(ctx context.Context, step Step) error
}

// Step is one question of a search.
type Step struct {
	Commits []string
	// Subjects are all that the commits have, if there are none.
	Subjects []Subject
	// SkippedLayouts keeps the processes from repeating the linker layouts of earlier ones.
	SkippedLayouts int
	Wants          func(Subject) bool
	// Glance asks only for a Series that takes no measuring, such as an unchanged one.
	Glance bool
	// Take is given one batch, and the time that it took.
	Take func(Series, time.Duration)
}

// Subject is a contender, whatever its revision.
type Subject struct {
	Benchmark string `json:"benchmark"`
	Params    string `json:"params,omitempty"`
	Runtime   string `json:"runtime"`
}

func (s Subject) String() string {
	return strings.TrimSpace(s.Benchmark+" "+s.Params) + " on " + s.Runtime
}

// Series holds one subject's results, by commit.
type Series struct {
	Subject Subject `json:"subject"`
	// TimesNs has one time for each set. Those at one index were measured together.
	TimesNs map[string][]float64 `json:"times_ns"`
	// Failures says why a commit has no times.
	Failures map[string]string `json:"failures,omitempty"`
	// Unchanged is true if all the commits ran the same code, so that none was measured.
	Unchanged bool `json:"unchanged,omitempty"`
}

const lacksBenchmark = "it lacks the benchmark, or does not build"

// unmeasurableError is a commit that does not build, lacks the benchmark, or fails in it.
type unmeasurableError struct{ commit, reason string }

func (e *unmeasurableError) Error() string {
	return Short(e.commit) + " cannot be measured: " + e.reason
}

func isUnmeasurable(err error) bool {
	_, is := errors.AsType[*unmeasurableError](err)
	return is
}

// evidence gathers the batches of one subject on some commits.
type evidence struct {
	commits []string
	// sets holds, for each set, the logarithm of each commit's time.
	sets                    [][]float64
	skippedLayouts, batches int
	spent                   time.Duration
	failure                 *unmeasurableError
	// unchanged is true if no commit differs from another in what the subject runs.
	unchanged bool
}

func (e *evidence) add(series Series, wall time.Duration) {
	e.batches, e.spent, e.unchanged = e.batches+1, e.spent+wall, series.Unchanged
	count := math.MaxInt
	for _, commit := range e.commits {
		count = min(count, len(series.TimesNs[commit]))
		if reason, failed := series.Failures[commit]; failed && e.failure == nil {
			e.failure = &unmeasurableError{commit, reason}
		}
	}
	for i := range count {
		var set []float64
		for _, commit := range e.commits {
			set = append(set, math.Log(series.TimesNs[commit][i]))
		}
		e.sets = append(e.sets, set)
	}
}

// contrast estimates a weighted sum over the commits. The weights add up to zero, so
// whatever slowed a whole set cancels.
func (e *evidence) contrast(weights ...float64) stats.Estimate {
	sums := make([]float64, len(e.sets))
	for i, set := range e.sets {
		for commit, weight := range weights {
			sums[i] += weight * set[commit]
		}
	}
	return stats.Mean(sums)
}

// change is from one of the commits to another, by their indexes.
func (e *evidence) change(from, to int) Change {
	weights := make([]float64, len(e.commits))
	weights[from], weights[to] = -1, 1
	return Change{e.contrast(weights...), stats.Alpha}
}

// affordable is false once more batches cannot be had, or could tell nothing.
func (e *evidence) affordable(budget time.Duration) bool {
	return e.failure == nil && !e.unchanged && e.batches < mostBatches && e.spent < budget
}

// gather measures until there is enough, or the budget is spent.
func (e *evidence) gather(ctx context.Context, lab Lab, subject Subject, budget time.Duration, enough func() bool) error {
	if wants := func(Subject) bool { return e.affordable(budget) && !enough() }; wants(subject) {
		step := Step{Commits: e.commits, Subjects: []Subject{subject}, SkippedLayouts: e.skippedLayouts + len(e.sets), Wants: wants, Take: e.add}
		if err := lab.Measure(ctx, step); err != nil {
			return err
		}
	}
	if e.failure != nil {
		return e.failure
	}
	return nil
}

// Change is the logarithm of a later time over an earlier one.
type Change struct {
	stats.Estimate
	// alpha is the error rate of the interval that is shown.
	alpha float64
}

// Words says a ratio with its interval as every table does.
type Words func(ratio float64, interval *schema.Interval) string

// In gives the change in words.
func (c Change) In(words Words) string {
	if !c.HasSpread() {
		return "no process that had warmed up"
	}
	half := c.HalfWidthAt(c.alpha)
	text := words(math.Exp(c.Value), &schema.Interval{Low: math.Exp(c.Value - half), High: math.Exp(c.Value + half)})
	if c.alpha != stats.Alpha {
		text += fmt.Sprintf(" (at %.4g%%, as many looks require)", 100*(1-c.alpha))
	}
	return text
}

// answer is an estimate, and the error rate at which its sign is believed.
type answer struct {
	estimate stats.Estimate
	alpha    float64
}

func (a answer) above() bool { return a.estimate.Value > a.doubt() }
func (a answer) below() bool { return a.estimate.Value < -a.doubt() }

func (a answer) doubt() float64 {
	if !a.estimate.HasSpread() {
		return math.Inf(1)
	}
	return a.estimate.HalfWidthAt(a.alpha)
}
