package bisect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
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
)

// ends is what is known of one subject at the two ends of a span.
type ends struct {
	subject Subject
	evidence
}

// compareEnds picks the subject to follow, and answers Found if there is one.
func (s Search) compareEnds(ctx context.Context, span Span, subjects []Subject, limit float64) (Finding, error) {
	commits := []string{span.Before, span.After}
	all := map[Subject]*ends{}
	var measured []*ends
	for {
		batch, err := s.Lab.Measure(ctx, commits, subjects)
		if err != nil {
			return Finding{}, err
		}
		for _, series := range batch.Series {
			if all[series.Subject] == nil {
				all[series.Subject] = &ends{series.Subject, evidence{commits: commits}}
				measured = append(measured, all[series.Subject])
			}
			all[series.Subject].add(series, batch.Wall/time.Duration(len(batch.Series)))
		}
		if measured, err = s.withoutFailures(measured); err != nil {
			return Finding{}, err
		}
		var finding Finding
		if finding, subjects = s.judgeEnds(measured, limit); finding.Answer == Found || len(subjects) == 0 {
			finding.Span = span
			return finding, nil
		}
	}
}

// withoutFailures is an error if no subject is left.
func (s Search) withoutFailures(measured []*ends) ([]*ends, error) {
	var failures []error
	measured = slices.DeleteFunc(measured, func(e *ends) bool {
		if e.failure != nil {
			failures = append(failures, fmt.Errorf("%v: %w", e.subject, e.failure))
		}
		return e.failure != nil
	})
	if len(measured) == 0 {
		return nil, cmp.Or(errors.Join(failures...), errors.New("these commits have no benchmark"))
	}
	for _, failure := range failures {
		s.Note(fmt.Sprint("leaving out ", firstLine(failure.Error())))
	}
	return measured, nil
}

// judgeEnds also returns the subjects that need more samples and may have them.
func (s Search) judgeEnds(measured []*ends, limit float64) (finding Finding, open []Subject) {
	slices.SortStableFunc(measured, func(a, b *ends) int { return cmp.Compare(b.change(0, 1).Value, a.change(0, 1).Value) })
	finding.Subject, finding.Total = measured[0].subject, measured[0].change(0, 1)
	for _, e := range measured {
		total := e.change(0, 1)
		excess := total.Estimate
		excess.Value -= limit
		slower := excess.Value > 0 && answer{total.Estimate, 2 * falseAlarmRate / float64(mostBatches*len(measured))}.above()
		switch {
		case slower && finding.Answer == Found:
			finding.Others = append(finding.Others, e.subject)
		case slower:
			finding = Finding{Answer: Found, Subject: e.subject, Total: total}
		case !(answer{excess, stats.AlphaPerLook(mostBatches)}).below():
			if finding.Answer == NotSlower {
				finding = Finding{Answer: EndsUnsure, Subject: e.subject, Total: total}
			}
			if e.batches < mostBatches && e.spent < s.Budget {
				open = append(open, e.subject)
			}
		}
	}
	return finding, open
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
	e := &evidence{commits: []string{l.commits[0], l.commits[before], l.commits[after], l.commits[len(l.commits)-1]}}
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
		l.Note(firstLine(err.Error()))
		return Unsure, Change{}, nil
	}
	if verdict() == SeveralSteps && !beyond(0).above() {
		// Either the steps are small, or noise led the search astray.
		return Unsure, Change{}, err
	}
	return verdict(), e.change(1, 2), err
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
