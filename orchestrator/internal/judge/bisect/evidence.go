package bisect

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// Lab measures commits side by side.
type Lab interface {
	// Measure runs a few fresh sets of processes of the subjects, or of all if there are none.
	Measure(ctx context.Context, commits []string, subjects []Subject) (Batch, error)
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

// Batch is what one call of Measure gave.
type Batch struct {
	Series []Series      `json:"series"`
	Wall   time.Duration `json:"wall_ns"`
}

// Series holds one subject's results, by commit.
type Series struct {
	Subject Subject `json:"subject"`
	// TimesNs has one time for each set. Those at one index were measured together.
	TimesNs map[string][]float64 `json:"times_ns"`
	// Failures says why a commit has no times.
	Failures map[string]string `json:"failures,omitempty"`
}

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
	sets    [][]float64
	batches int
	spent   time.Duration
	failure *unmeasurableError
}

func (e *evidence) add(series Series, wall time.Duration) {
	e.batches, e.spent = e.batches+1, e.spent+wall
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
	return Change{e.contrast(weights...)}
}

// gather measures until there is enough, or the budget is spent.
func (e *evidence) gather(ctx context.Context, lab Lab, subject Subject, budget time.Duration, enough func() bool) error {
	for e.failure == nil && !enough() && e.batches < mostBatches && e.spent < budget {
		batch, err := lab.Measure(ctx, e.commits, []Subject{subject})
		if err != nil {
			return err
		}
		i := slices.IndexFunc(batch.Series, func(s Series) bool { return s.Subject == subject })
		if i < 0 {
			return fmt.Errorf("%v was not measured", subject)
		}
		e.add(batch.Series[i], batch.Wall)
	}
	if e.failure != nil {
		return e.failure
	}
	return nil
}

// Change is the logarithm of a later time over an earlier one.
type Change struct{ stats.Estimate }

// Words says a ratio with its 95% interval as every table does.
type Words func(ratio float64, interval *schema.Interval) string

// In gives the change in words.
func (c Change) In(words Words) string {
	if !c.HasSpread() {
		return "no process that had warmed up"
	}
	return words(math.Exp(c.Value), &schema.Interval{Low: math.Exp(c.Value - c.HalfWidth()), High: math.Exp(c.Value + c.HalfWidth())})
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
