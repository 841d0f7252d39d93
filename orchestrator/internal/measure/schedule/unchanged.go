package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/orchestrate/orchestrate/adapters/proc/limits"
	"github.com/orchestrate/orchestrate/adapters/proc/secret"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/changes"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// lineage is a contender in each of its revisions, the newest last.
type lineage struct {
	of    *measuredCase
	sides []*contender
}

// lineages gives those that need no measuring unless they changed.
func (r *run) lineages(plan *suite.Plan) (all []lineage) {
	if plan.Options.Changes == nil || r.report.Across != schema.AcrossRevision {
		return nil
	}
	absolute := func(*schema.Result) bool { return false }
	if r.options.Gate != nil {
		absolute = r.options.Gate.Absolute(plan)
	}
	for _, mc := range r.cases {
		var order []schema.Labels
		sides := map[schema.Labels][]*contender{}
		for i, c := range mc.contenders {
			today := mc.Contenders[i].Runtime.Today()
			if sides[today] = append(sides[today], c); len(sides[today]) == 2 {
				order = append(order, today)
			}
		}
		for _, today := range order {
			if !slices.ContainsFunc(sides[today], func(c *contender) bool { return absolute(&c.Result) }) {
				all = append(all, lineage{mc, sides[today]})
			}
		}
	}
	for _, l := range all {
		for _, c := range l.sides {
			c.job.Untimed = true
		}
	}
	return all
}

// spareUnchanged follows the builds.
func (r *run) spareUnchanged(ctx context.Context, finder *changes.Finder, all []lineage) {
	reasons := make([]error, len(all))
	start := time.Now()
	watching := ctx
	if deadline, limited := ctx.Deadline(); limited {
		var cancel context.CancelFunc
		// Watching may take half of the time that is left, so that the run still ends with a report.
		watching, cancel = context.WithTimeoutCause(ctx, time.Until(deadline)/2, errors.New("the time limit left no time to watch it"))
		defer cancel()
	}
	var done atomic.Int64
	limits.OnAllCores(all, func(i int, l lineage) {
		var left time.Duration
		if count := done.Load(); count > 0 {
			left = time.Since(start) * time.Duration(int64(len(all))-count) / time.Duration(count)
		}
		r.options.Progress.Step("looking for what changed", left)
		reasons[i] = l.settle(ctx, watching, finder)
		done.Add(1)
	})
	spared, example := 0, ""
	for i, l := range all {
		if reasons[i] == nil {
			spared++
		} else {
			today := l.sides[len(l.sides)-1]
			today.Changed = secret.Of(today.job.Runtime).Hide(phrase.FirstLine(reasons[i].Error()))
			example = cmp.Or(example, fmt.Sprintf("; %s is measured because %s", l.of.title, today.Changed))
		}
		for _, c := range l.sides {
			c.job.Untimed = false
		}
	}
	if len(all) > 0 && ctx.Err() == nil {
		r.options.Progress.Note(fmt.Sprintf("%d of %d ran no changed code%s", spared, len(all), example))
	}
}

// settle marks all sides as unchanged, or says why they are measured.
func (l lineage) settle(ctx, watching context.Context, finder *changes.Finder) error {
	sides := make([]changes.Side, len(l.sides))
	for i, c := range l.sides {
		if !c.active() {
			return errors.New("one side cannot be compared")
		}
		planned := l.of.Contenders[slices.Index(l.of.contenders, c)]
		sides[i] = changes.Side{
			Name: l.of.key, Revision: planned.Runtime.Labels.Revision, Job: c.job, Program: c.program,
			Opaque: changes.Opaque(c.adapter), Built: planned.Build != "",
		}
	}
	today, reason := sides[len(sides)-1], "the program is the same"
	for _, old := range sides[:len(sides)-1] {
		if finder.Identical(ctx, old, today) {
			continue
		}
		if watching.Err() != nil {
			return context.Cause(watching)
		}
		values, err := finder.Compare(watching, old, today)
		if err := cmp.Or(context.Cause(watching), err); err != nil {
			return err
		}
		wanted := cmp.Or(l.of.Expect, values[0])
		if l.of.Check && !today.Program.NoResult && slices.ContainsFunc(values, func(value *schema.Value) bool { return !analysis.Agree(value, wanted, l.of.Tolerance) }) {
			return errors.New("its result is in doubt")
		}
		reason = "it ran no changed code"
	}
	for _, c := range l.sides {
		c.Status, c.Reason = schema.StatusUnchanged, reason
	}
	return nil
}
