package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	closeRatio, farRatio = 1.15, 2.0

	header = "| project | rows | lost | extra | failed in both | failed in one | paired | times | within 15% | off by 2× | of those, unwarned |\n" +
		"|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
)

// row is one benchmark with its params, each as name=value.
type row struct {
	// name is the fullest that the harness has. Ours may leave out its start.
	name   string
	params []string
	failed bool
	ns     float64
	// The rest is known only of ours.
	paired, warned bool
	remark         string
	// ratio is to the other side, and 0 for a baseline.
	ratio float64
}

func (r row) String() string { return strings.TrimSpace(r.name + " " + strings.Join(r.params, " ")) }

func (r row) standsFor(theirs row) bool {
	start, ends := strings.CutSuffix(theirs.name, r.name)
	return ends && (start == "" || strings.ContainsAny(start[len(start)-1:], "./:")) &&
		slices.Equal(slices.Sorted(slices.Values(r.params)), slices.Sorted(slices.Values(theirs.params)))
}

type tally struct {
	rows, lost, extra, failing, disagreeing, paired, timed, close, far, unwarned int
	remarks                                                                      []string
}

func compare(theirs, ours []row, times bool) tally {
	t, ours := tally{rows: len(theirs)}, slices.Clone(ours)
	for _, own := range theirs {
		at := slices.IndexFunc(ours, func(r row) bool { return r.name == own.name && r.standsFor(own) })
		if at < 0 {
			at = slices.IndexFunc(ours, func(r row) bool { return r.standsFor(own) })
		}
		if at < 0 {
			t.note(&t.lost, "lost: %v", own)
			continue
		}
		t.judge(own, ours[at], times)
		ours = slices.Delete(ours, at, at+1)
	}
	for _, r := range ours {
		t.note(&t.extra, "extra: %v %s", r, r.remark)
	}
	return t
}

func (t *tally) judge(own, r row, times bool) {
	switch {
	case own.failed && r.failed:
		t.failing++
		return
	case own.failed:
		t.note(&t.disagreeing, "fails only under its harness: %v", own)
		return
	case r.failed:
		t.note(&t.disagreeing, "fails only here: %v: %s", own, r.remark)
		return
	case r.paired:
		t.paired++
	default:
		t.note(new(int), "not paired: %v:%s", own, r.remark)
	}
	if !times {
		return
	}
	t.timed++
	ratio := max(r.ns/own.ns, own.ns/r.ns)
	if ratio <= closeRatio {
		t.close++
		return
	}
	t.note(new(int), "%v: %.4g ns under its harness, %.4g here;%s", own, own.ns, r.ns, r.remark)
	if ratio >= farRatio {
		if t.far++; !r.warned {
			t.unwarned++
		}
	}
}

func (t *tally) note(count *int, format string, args ...any) {
	*count++
	t.remarks = append(t.remarks, fmt.Sprintf(format, args...))
}

func (t *tally) counts() []*int {
	return []*int{&t.rows, &t.lost, &t.extra, &t.failing, &t.disagreeing, &t.paired, &t.timed, &t.close, &t.far, &t.unwarned}
}

func (t *tally) add(other tally) {
	for i, count := range other.counts() {
		*t.counts()[i] += *count
	}
}

func (t *tally) line(title string) string {
	line := "| " + strings.ReplaceAll(title, "|", `\|`) + " |"
	for _, count := range t.counts() {
		line += fmt.Sprintf(" %d |", *count)
	}
	return line
}
