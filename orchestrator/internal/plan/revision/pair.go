package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/discover"
	"github.com/orchestrate/orchestrate/schema"
)

// pairing chooses the rows that are compared.
type pairing struct {
	*comparison
	// sides has each revision with the lender's benchmarks.
	sides map[*revision]*side
	// control is the newest revision in a fresh tree.
	control *side
	table
	added, removed, lent []string
	// loanFailed is true once one of those benchmarks has not worked on older code.
	loanFailed bool
}

// pair leaves in the plan the contenders of all revisions, in the order of the newest one's.
func (c *comparison) pair(ctx context.Context) error {
	p := &pairing{comparison: c, sides: map[*revision]*side{}, table: newTable(c.plan.Runtimes, c.revisions)}
	if err := p.listSides(ctx); err != nil {
		return err
	}
	head := p.sides[c.head]
	if head.unlisted != nil && len(head.plan.Cases) > 0 {
		return head.unlisted
	}
	for _, now := range head.rows[:len(head.rows)-len(head.plan.Unlisted)] {
		if err := p.place(ctx, now); err != nil {
			return err
		}
	}
	own, err := p.baseAsItWas(ctx)
	if err != nil {
		return err
	}
	for _, was := range own.rows {
		if err := p.placeLeftover(ctx, was); err != nil {
			return err
		}
	}
	if p.fill(c.plan); len(c.plan.Cases) == 0 && c.head == c.today {
		return head.unlisted
	} else if len(c.plan.Cases) == 0 {
		return errors.New("these commits have none of the benchmarks; --same-benchmarks gives them today's benchmark files")
	}
	p.explain()
	return nil
}

func (p *pairing) listSides(ctx context.Context) error {
	var older []*discover.Lister
	for _, r := range p.revisions {
		s, err := p.side(ctx, r, p.lender)
		if err == nil && r != p.today {
			if err = p.checkFixtures(s.tree, cmp.Or(r.suite, s.plan)); err != nil {
				err = &CommitError{r.Ref, err}
			}
		}
		if err != nil {
			return err
		}
		if p.sides[r], p.lent = s, append(p.lent, s.loan.names()...); r != p.head {
			older = append(older, s.lister)
		}
	}
	discover.SpareIdentical(ctx, p.sides[p.head].lister, older...)
	for _, r := range p.revisions {
		learn := p.try
		if r == p.today {
			learn = p.list
		}
		if err := learn(ctx, p.sides[r]); err != nil {
			return err
		}
		p.warn(p.sides[r].plan.Warnings...)
	}
	return nil
}

// baseAsItWas is the oldest revision with its own benchmarks, if those are of any use.
func (p *pairing) baseAsItWas(ctx context.Context) (*side, error) {
	lent := p.sides[p.base]
	if p.SameBenchmarks || p.base.unreadable != nil || len(lent.loan.names()) == len(lent.loan.sources) && p.base.suite.Suite == lent.lender.suite.Suite {
		return lent, nil
	}
	s, err := p.side(ctx, p.base, nil)
	if err != nil {
		return nil, err
	}
	return s, p.list(ctx, s)
}

// place finds what a row of the newest revision is compared with.
func (p *pairing) place(ctx context.Context, now *row) error {
	rows, works := p.findIn(now, p.sides)
	own, err := p.baseAsItWas(ctx)
	if err != nil {
		return err
	}
	old, was := p.sides[p.base].find(now), own.find(now)
	if was != nil && p.isNewFile(was) {
		was = nil
	}
	switch {
	case works && was.works() && p.isNewFile(old):
		// The function has moved to a new file, which would be compared with itself.
		rows[slices.Index(rows, old)] = was
		err = p.try(ctx, own)
	case works, now.fault() != nil, old.works() && p.WithoutToday:
	case was == nil:
		rows, p.loanFailed = []*row{now}, p.loanFailed || old != nil
		p.added = append(p.added, describe(now))
	default:
		rows, err = p.rescue(ctx, now, was, rows)
	}
	p.add(now, rows...)
	return err
}

func (p *pairing) isNewFile(r *row) bool {
	return slices.Contains(r.side.loan.sources, p.fromTop(r.side.plan, r.Source))
}

// findIn gives a row's counterparts, and says whether it works on every side.
func (p *pairing) findIn(wanted *row, sides map[*revision]*side) (rows []*row, works bool) {
	works = true
	for _, r := range p.revisions {
		found := sides[r].find(wanted)
		if works = works && found.works(); found != nil {
			rows = append(rows, found)
		}
	}
	return rows, works
}

// withOldest gives the row as the oldest revision wrote it, if that works on every side.
func (p *pairing) withOldest(ctx context.Context, was *row) ([]*row, error) {
	sides := map[*revision]*side{}
	for _, r := range p.revisions {
		s, err := p.side(ctx, r, p.base)
		if err == nil {
			err = p.try(ctx, s)
		}
		if err != nil || !s.find(was).works() {
			return nil, err
		}
		sides[r] = s
	}
	p.warn(schema.Warning{
		Code: "same-benchmarks", Message: "the newer benchmarks do not all work on the old code, so some rows ran on both sides as they were at " + p.base.Label,
		Advice: "the ratios can be used, but miss any change inside the benchmarks' files",
	})
	rows, _ := p.findIn(was, sides)
	return rows, nil
}

// rescue is for a benchmark that both revisions have, and that does not work on the old code.
func (p *pairing) rescue(ctx context.Context, now, was *row, rows []*row) ([]*row, error) {
	old := p.sides[p.base].find(now)
	noPass := func(format string, args ...any) ([]*row, error) {
		skipped := *was
		skipped.Skip = fmt.Sprintf(format, args...)
		return []*row{&skipped, now}, nil
	}
	if was.side != p.sides[p.base] {
		if err := p.try(ctx, was.side); err != nil {
			return nil, err
		}
		if was.works() {
			p.loanFailed = true
			if rows, err := p.withOldest(ctx, was); rows != nil || err != nil {
				return rows, err
			}
			return noPass("neither version of this benchmark works on both sides. If the two do the same work, compare them with --own-benchmarks")
		}
	}
	switch {
	case was.skips() || old.skips():
		return noPass("it skips itself at %s. If it needs a file that git does not track, pin that as a fixture", p.base.Label)
	case p.WithoutToday:
		return rows, nil
	case p.SameBenchmarks, p.base.unreadable != nil, was.Build != "" && was.Err != nil, errors.Is(was.fault(), adapters.ErrTimeout):
		return noPass("it works today, but not at %s: %v", p.base.Label, discover.WithOutput(was.fault()))
	}
	// Either the change has repaired it, or it works only in the checkout.
	if p.control == nil {
		var err error
		if p.control, err = p.open(ctx, p.head, p.head, &loan{}, nil); err != nil {
			return nil, err
		}
	}
	err := p.try(ctx, p.control)
	if !p.control.find(now).works() {
		return noPass("it fails outside the checkout, with today's code too: %v. If it needs a file that git does not track, pin that as a fixture", discover.WithOutput(was.fault()))
	}
	return []*row{was, now}, err
}

// placeLeftover is for a row of the oldest revision that may have no successor.
func (p *pairing) placeLeftover(ctx context.Context, was *row) error {
	now := p.sides[p.head].find(was)
	switch {
	case was.fault() != nil || now.works() || p.placed[now] && now.of.Key() == was.of.Key():
		return nil
	case now == nil && slices.ContainsFunc(p.sides[p.head].rows, func(r *row) bool { return r.isParentOf(was) }):
		return nil // An unchanged program is not asked for the parts of its benchmarks.
	case now != nil:
		// The newest code fails or skips where this one ran.
		heir := *now
		if heir.Err = now.fault(); now.skips() {
			heir.Skip = "it skips itself now, and ran at " + p.base.Label
		}
		p.add(was, was, &heir)
		return p.try(ctx, was.side)
	case p.loanFailed:
		// It may have been renamed to one of those that could not be compared.
		if rows, err := p.withOldest(ctx, was); rows != nil || err != nil {
			p.add(was, rows...)
			return err
		}
	}
	gone := *was
	gone.Skip, p.removed = "removed since "+p.base.Label, append(p.removed, describe(was))
	p.add(was, &gone)
	return nil
}

func describe(r *row) string {
	return r.of.Title() + " on " + strings.TrimSuffix(r.Runtime.Name, "@"+r.Runtime.Labels.Revision)
}

func (p *pairing) explain() {
	slices.Sort(p.lent)
	for _, note := range []struct {
		names               []string
		code, start, advice string
	}{
		{p.removed, "removed", "removed: ", "these have no new time, so a slowdown in them would go unseen. Check that they were meant to go"},
		{p.added, "added", "added: ", "these have no old time, so nothing is known about a change in them"},
		{slices.Compact(p.lent), "same-benchmarks", "the old code ran with " + p.lender.whose() + " ",
			"the ratios can be used, but miss any change inside those files. If they hold code under test, add --own-benchmarks"},
	} {
		if len(note.names) > 0 {
			p.warn(schema.Warning{Code: note.code, Message: note.start + abridge(note.names), Advice: note.advice})
		}
	}
}

func (r *revision) whose() string {
	if r == nil || r.hash == "" {
		return "today's"
	}
	return fmt.Sprintf("%.10s's", r.hash)
}

func abridge(names []string) string { return phrase.Abridge(names, 10) }
