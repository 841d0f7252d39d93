// Package bisect finds the commit that made a benchmark slower.
//
// git bisect believes every answer, and one wrong answer sends it to an innocent
// commit. Timings do give wrong answers. So each commit is measured in the same rounds
// as both ends, and asked only which of them it is nearer to; an unsure answer gets
// more processes. The commit that is left must then prove itself against its parent in
// fresh processes. If it cannot, the answer is a range.
//
// The search follows one line of parents. If it ends at a merge, it starts again on
// the branch that was merged, whose commits may differ from the line's in other ways.
//
// [Search] reads no clock and no file. It asks a [Lab] for samples and a [History] for
// commits, so tests can script both, and a [Journal] can resume it by replaying.
package bisect

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
)

// History knows how commits descend from each other.
type History interface {
	// Line lists commits from good to bad, each a parent of the next.
	Line(ctx context.Context, good, bad string) ([]string, error)
	// Branches gives the fork point and the tip of each branch that a commit merged into parent.
	Branches(ctx context.Context, commit, parent string) ([][2]string, error)
}

// Span is the commits after Before, up to and including After.
type Span struct{ Before, After string }

// Answer says how a search ended.
type Answer int

// The answers.
const (
	NotSlower Answer = iota
	// Found means that the span's After is the commit, and Before its parent.
	Found
	// SeveralSteps means that no one commit of the span explains the slowdown.
	SeveralSteps
	// Unbuildable means that the commits within the span cannot be measured.
	Unbuildable
	// Unsure means that noise hid where in the span it is.
	Unsure
	// EndsUnsure means that noise hid whether there is a slowdown at all.
	EndsUnsure
	// Incomplete means that nothing that was measured is slower, but some subjects could not be.
	Incomplete
)

// Finding is the result of a search.
type Finding struct {
	Answer Answer
	Span
	// Subject is the contender that was followed, and Others those that are slower too. It is zero
	// if nothing had to be measured. Unknown are those that could not be compared at the ends.
	Subject         Subject
	Others, Unknown []Subject
	// Total is the change between the ends, and Step that of a commit that was found.
	Total, Step Change
}

// Search is one bisection.
type Search struct {
	Lab     Lab
	History History
	// LimitPct is the slowdown that does not count as one.
	LimitPct float64
	// Budget is the time after which a question gets no more samples.
	Budget time.Duration
	// Glances has each commit first held against its neighbours, in case it runs the same code.
	Glances bool
	// Note is told of each answer on the way.
	Note  func(text string)
	Words Words
}

// Run searches the commits of a span.
func (s Search) Run(ctx context.Context, span Span) (Finding, error) {
	return s.within(ctx, span, nil, math.Log1p(s.LimitPct/100))
}

// within follows one of the subjects, or of all if there are none.
func (s Search) within(ctx context.Context, span Span, subjects []Subject, limit float64) (Finding, error) {
	commits, err := s.History.Line(ctx, span.Before, span.After)
	if err != nil {
		return Finding{}, err
	}
	finding, err := s.compareEnds(ctx, span, subjects, limit)
	if err != nil || finding.Answer != Found {
		return finding, err
	}
	s.Note(fmt.Sprintf("%v: %v from %s to %s, over %d commits", finding.Subject, finding.Total.In(s.Words), Short(span.Before), Short(span.After), len(commits)-1))
	l := &line{Search: s, commits: commits, subject: finding.Subject, probes: map[int]*evidence{}}
	if finding, err = l.search(ctx, finding); err != nil || finding.Answer != Found {
		return finding, err
	}
	return s.descend(ctx, finding)
}

// descend looks for the cause in the branches of a merge. If none of them is slower by
// itself, the merge is the cause.
func (s Search) descend(ctx context.Context, merge Finding) (Finding, error) {
	branches, err := s.History.Branches(ctx, merge.After, merge.Before)
	if err != nil {
		return Finding{}, err
	}
	for _, ends := range branches {
		branch := Span{ends[0], ends[1]}
		s.Note(fmt.Sprintf("%s is a merge; searching the branch that ends at %s", Short(merge.After), Short(branch.After)))
		inner, err := s.within(ctx, branch, []Subject{merge.Subject}, merge.Step.Value/2)
		switch {
		case isUnmeasurable(err):
			merge.Answer = Unbuildable
		case err != nil:
			return Finding{}, err
		case inner.Answer == EndsUnsure || inner.Answer == Incomplete:
			merge.Answer = Unsure
		case inner.Answer != NotSlower:
			merge.Answer, merge.Span, merge.Step = inner.Answer, inner.Span, inner.Step
			return merge, nil
		}
	}
	return merge, nil
}

// line is a search along commits whose last is slower than their first.
type line struct {
	Search
	commits []string
	subject Subject
	// probes holds, by index, what is known of commits beside both ends.
	probes map[int]*evidence
}

// Where a commit lies between the ends' times is its level: 0 at the first, 1 at the last.
const startLevel, halfway, endLevel = 0.2, 0.5, 0.8

func (l *line) search(ctx context.Context, finding Finding) (Finding, error) {
	before, after, err := l.cross(ctx, halfway, func(a answer) bool { return a.estimate.Value > 0 })
	if err != nil {
		return finding, err
	}
	if finding.Answer, finding.Step, err = l.confirm(ctx, before, after); err != nil {
		return finding, err
	}
	if finding.Answer == Found && after > before+1 {
		finding.Answer = Unbuildable
	} else if finding.Answer != Found {
		l.Note("no single commit is proved; finding where the slowdown begins and ends")
		// A doubt widens the range.
		start, _, err := l.cross(ctx, startLevel, func(a answer) bool { return !a.below() })
		if err != nil {
			return finding, err
		}
		_, end, err := l.cross(ctx, endLevel, answer.above)
		if err != nil {
			return finding, err
		}
		before, after = min(before, start), max(after, end)
	}
	finding.Span = Span{l.commits[before], l.commits[after]}
	return finding, nil
}

// cross finds the two commits between which the time passes a level. Those that lie
// between them cannot be measured.
func (l *line) cross(ctx context.Context, level float64, passed func(answer) bool) (before, after int, err error) {
	for after = len(l.commits) - 1; ; {
		middle, found := l.middle(before, after)
		if !found {
			return before, after, nil
		}
		if l.alike(ctx, before, middle) {
			before = middle
			continue
		} else if l.alike(ctx, after, middle) {
			after = middle
			continue
		}
		a, err := l.probe(ctx, middle, level)
		switch {
		case isUnmeasurable(err):
			l.Note(fmt.Sprintf("stepping over %s, since %s", Short(l.commits[middle]), phrase.FirstLine(err.Error())))
			continue
		case err != nil:
			return 0, 0, err
		case passed(a):
			after = middle
		default:
			before = middle
		}
		l.Note(fmt.Sprintf("%s: %v; %d left", Short(l.commits[middle]), l.probes[middle].change(0, 1).In(l.Words), after-before))
	}
}

// alike is true if the subject runs the same code at two commits. Any error will come again when they are measured.
func (l *line) alike(ctx context.Context, known, middle int) (alike bool) {
	if !l.Glances {
		return false
	}
	err := l.Lab.Measure(ctx, Step{
		Commits: []string{l.commits[min(known, middle)], l.commits[max(known, middle)]}, Subjects: []Subject{l.subject}, Glance: true,
		Wants: func(Subject) bool { return true }, Take: func(series Series, _ time.Duration) { alike = series.Unchanged },
	})
	if alike = alike && err == nil; alike {
		l.Note(fmt.Sprintf("%s runs the same code as %s", Short(l.commits[middle]), Short(l.commits[known])))
	}
	return alike
}

// middle is the commit nearest to the middle that is not known to be unmeasurable.
func (l *line) middle(before, after int) (int, bool) {
	var candidates []int
	for i := before + 1; i < after; i++ {
		if l.probes[i] == nil || l.probes[i].failure == nil {
			candidates = append(candidates, i)
		}
	}
	if len(candidates) == 0 {
		return 0, false
	}
	distance := func(i int) int { return max(i-before, after-i) }
	return slices.MinFunc(candidates, func(a, b int) int { return distance(a) - distance(b) }), true
}

// Short abridges a commit's hash for people.
func Short(commit string) string { return commit[:min(len(commit), 10)] }
