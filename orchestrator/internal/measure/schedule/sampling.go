package schedule

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy"
	"github.com/orchestrate/orchestrate/schema"
)

// Decider is a Gate that can ask for more sets of a case than precision alone needs.
type Decider interface {
	// Undecided names the runtimes to measure again, together with their baselines. It
	// gets the run's outline, the case's results, which are not analysed, and the time spent on them.
	Undecided(outline *schema.Report, results []schema.Result, spent time.Duration) []string
}

// measureCase adds sets for as long as any contender needs one.
func (r *run) measureCase(ctx context.Context, index int) error {
	mc := r.cases[index]
	for !mc.closed && len(mc.activeContenders()) > 0 {
		active := mc.activeContenders()
		soFar := r.soFar(mc, active)
		decision := policy.Next(soFar, r.report.Settings)
		for i, c := range active {
			c.Stop = decision.Stops[i]
		}
		chosen := slices.DeleteFunc(slices.Clone(active), func(c *contender) bool { return c.Stop != "" })
		if len(chosen) == 0 {
			chosen = r.undecided(mc, active, soFar)
		}
		if len(chosen) == 0 {
			return nil
		}
		step := fmt.Sprintf("measuring %s (%d of %d)", mc.title, index+1, len(r.cases))
		r.options.Progress.Step(step, r.remaining(index, soFar, decision))
		set, err := r.measureSet(ctx, mc, chosen, decision.Samples, step)
		if err != nil {
			return err
		}
		r.absorb(mc, set)
		if err := r.journal.CommitSet(mc.key, set); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) soFar(mc *measuredCase, active []*contender) policy.Case {
	soFar := policy.Case{Walls: mc.walls}
	for _, c := range active {
		baseline := slices.IndexFunc(active, func(other *contender) bool { return other.Runtime == r.labels.Baseline(c.Runtime) })
		if baseline < 0 {
			baseline = slices.IndexFunc(active, func(other *contender) bool { return r.labels.Peers(other.Runtime) == r.labels.Peers(c.Runtime) })
		}
		soFar.Contenders = append(soFar.Contenders, policy.Contender{Processes: c.Processes, TimesNs: r.compared(c), Baseline: baseline})
	}
	return soFar
}

// compared gives the values whose precision decides on more processes: the metric's, unless
// a gate needs the times, or the metric is unknown or has launches of its own.
func (r *run) compared(c *contender) []float64 {
	if metric := r.report.Metric; r.options.Gate == nil && !metric.AtStartup() {
		if values := analysis.ProcessValues(c.Processes, metric); values != nil {
			return values
		}
	}
	return analysis.ProcessTimesNs(c.Processes)
}

// undecided gives the contenders that the gate wants measured again.
func (r *run) undecided(mc *measuredCase, active []*contender, soFar policy.Case) []*contender {
	decider, decides := r.options.Gate.(Decider)
	if !decides {
		return nil
	}
	results := make([]schema.Result, len(active))
	for i, c := range active {
		results[i] = c.Result
	}
	names := decider.Undecided(r.report, results, mc.elapsed())
	wanted := map[*contender]bool{}
	for i, c := range active {
		if slices.Contains(names, c.Runtime) {
			wanted[c], wanted[active[soFar.Contenders[i].Baseline]] = true, true
		}
	}
	return slices.DeleteFunc(active, func(c *contender) bool { return !wanted[c] })
}

// remaining expects each later contender to take as long as those so far, this
// case's included, so that it follows a machine that turns out to be slow. Before
// the first set there is only the budget to go by.
func (r *run) remaining(index int, soFar policy.Case, decision policy.Decision) time.Duration {
	var spent time.Duration
	var earlier, later int
	for i, mc := range r.cases {
		if count := len(mc.activeContenders()); len(mc.walls) > 0 && i <= index {
			spent, earlier = spent+mc.elapsed(), earlier+count
		} else if i >= index {
			later += count
		}
	}
	if earlier == 0 {
		return time.Duration(later) * r.report.Settings.Budget
	}
	ofThisCase := time.Duration(max(1, decision.Sets)) * soFar.SetTime()
	return ofThisCase + (spent+ofThisCase)/time.Duration(earlier)*time.Duration(later)
}
