package bisect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
)

const (
	// mostBatches is how often one question may be looked at.
	mostBatches = 12
	// falseAlarmRate is the most that a search may begin on ends that do not differ.
	falseAlarmRate = 0.02
	// lookAlpha is the error rate of one look at a commit. A wrong turn costs only a
	// range, unless the confirmation errs too.
	lookAlpha = 0.005
	// closeEnough is the doubt about a commit's level at which more samples are not worth their time.
	closeEnough = 0.1
	// A commit is the cause once it surely has half of the slowdown, unless it surely
	// lacks three quarters.
	leastShare, fullShare = 0.5, 0.75
	// freshLayouts is past the linker layouts that led the search to a commit.
	freshLayouts = 1000
)

// ends is what is known of one subject at the two ends of a span.
type ends struct {
	subject Subject
	evidence
}

// endsQuestion asks which subjects are slower at the end of a span than at its start.
type endsQuestion struct {
	Search
	commits []string
	// limit is the logarithm of the ratio that does not count as slower.
	limit float64
	all   []*ends
	of    map[Subject]*ends
	// found spares the other subjects, since only one is followed.
	found bool
}

// compareEnds picks the subject to follow, and answers Found if there is one.
func (s Search) compareEnds(ctx context.Context, span Span, subjects []Subject, limit float64) (Finding, error) {
	q := &endsQuestion{Search: s, commits: []string{span.Before, span.After}, limit: limit, of: map[Subject]*ends{}}
	for skipped := 0; ; {
		if err := s.Lab.Measure(ctx, Step{Commits: q.commits, Subjects: subjects, SkippedLayouts: skipped, Wants: q.wants, Take: q.take}); err != nil {
			return Finding{}, err
		}
		// What seemed sure among the first subjects may not be among all.
		q.found, subjects = slices.ContainsFunc(q.all, q.slower), nil
		for _, e := range q.all {
			if q.wants(e.subject) {
				subjects, skipped = append(subjects, e.subject), max(skipped, len(e.sets))
			}
		}
		if len(subjects) == 0 {
			return q.finding(span)
		}
	}
}

func (q *endsQuestion) wants(subject Subject) bool {
	e := q.of[subject]
	return e == nil || !q.found && e.affordable(q.Budget) && !q.within(e)
}

func (q *endsQuestion) take(series Series, wall time.Duration) {
	e := q.of[series.Subject]
	if e == nil {
		e = &ends{series.Subject, evidence{commits: q.commits}}
		q.of[series.Subject], q.all = e, append(q.all, e)
	}
	e.add(series, wall)
	q.found = q.found || q.slower(e)
}

// alpha is the error rate at which one subject is believed to be slower at all.
func (q *endsQuestion) alpha() float64 { return 2 * falseAlarmRate / float64(mostBatches*len(q.all)) }

func (q *endsQuestion) slower(e *ends) bool {
	total := e.change(0, 1)
	return e.failure == nil && total.Value > q.limit && answer{total.Estimate, q.alpha()}.above()
}

func (q *endsQuestion) within(e *ends) bool {
	excess := e.change(0, 1).Estimate
	excess.Value -= q.limit
	return answer{excess, stats.AlphaPerLook(mostBatches)}.below()
}

// finding is an error if no subject can be measured.
func (q *endsQuestion) finding(span Span) (Finding, error) {
	finding := Finding{Span: span}
	var failures []error
	var measured []*ends
	for _, e := range q.all {
		switch {
		case e.failure != nil:
			failures = append(failures, fmt.Errorf("%v: %w", e.subject, e.failure))
			// A new benchmark was never faster.
			if *e.failure != (unmeasurableError{span.Before, lacksBenchmark}) {
				finding.Unknown = append(finding.Unknown, e.subject)
			}
		case !e.unchanged:
			measured = append(measured, e)
		}
	}
	if len(failures) == len(q.all) {
		return finding, cmp.Or(errors.Join(failures...), errors.New("these commits have no benchmark"))
	}
	for _, failure := range failures {
		q.Note(fmt.Sprint("leaving out ", phrase.FirstLine(failure.Error())))
	}
	slices.SortStableFunc(measured, func(a, b *ends) int { return cmp.Compare(b.change(0, 1).Value, a.change(0, 1).Value) })
	slower, unsure := slices.IndexFunc(measured, q.slower), slices.IndexFunc(measured, func(e *ends) bool { return !q.within(e) })
	if len(measured) > 0 {
		shown := measured[max(0, slower, unsure)]
		finding.Subject, finding.Total = shown.subject, shown.change(0, 1)
	}
	switch {
	case slower >= 0:
		finding.Answer = Found
		for _, e := range slices.DeleteFunc(measured[slower+1:], func(e *ends) bool { return !q.slower(e) }) {
			finding.Others = append(finding.Others, e.subject)
		}
	case unsure >= 0:
		if finding.Answer, finding.Total.alpha = EndsUnsure, stats.AlphaPerLook(mostBatches); finding.Total.Value > q.limit {
			finding.Total.alpha = q.alpha()
		}
	case len(finding.Unknown) > 0:
		finding.Answer = Incomplete
	}
	return finding, nil
}

// probe asks on which side of a level a commit lies.
func (l *line) probe(ctx context.Context, index int, level float64) (answer, error) {
	if l.probes[index] == nil {
		l.probes[index] = &evidence{commits: []string{l.commits[0], l.commits[index], l.commits[len(l.commits)-1]}}
	}
	e := l.probes[index]
	side := func() answer { return answer{e.contrast(level-1, 1, -level), lookAlpha} }
	err := e.gather(ctx, l.Lab, l.subject, l.Budget, func() bool {
		return side().above() || side().below() || side().doubt() < closeEnough*e.change(0, 2).Value
	})
	return side(), err
}

// confirm measures two commits afresh, since the samples that chose them are biased by
// that choice. The ends are measured too, to learn what share of the slowdown lies between the two.
func (l *line) confirm(ctx context.Context, before, after int) (Answer, Change, error) {
	l.Note(fmt.Sprintf("confirming %s against %s", Short(l.commits[after]), Short(l.commits[before])))
	e := &evidence{commits: []string{l.commits[0], l.commits[before], l.commits[after], l.commits[len(l.commits)-1]}, skippedLayouts: freshLayouts}
	beyond := func(share float64) answer { return answer{e.contrast(share, -1, 1, -share), lookAlpha} }
	verdict := func() Answer {
		switch {
		case beyond(fullShare).below():
			return SeveralSteps
		case beyond(0).above() && beyond(leastShare).above():
			return Found
		}
		return Unsure
	}
	err := e.gather(ctx, l.Lab, l.subject, 2*l.Budget, func() bool { return verdict() != Unsure })
	if isUnmeasurable(err) {
		l.Note(phrase.FirstLine(err.Error()))
		return Unsure, Change{}, nil
	}
	if verdict() == SeveralSteps && !beyond(0).above() {
		// Either the steps are small, or noise led the search astray.
		return Unsure, Change{}, err
	}
	return verdict(), e.change(1, 2), err
}
