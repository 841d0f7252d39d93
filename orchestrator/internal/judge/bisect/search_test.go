package bisect

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// world is a scripted repository and machine. Its main line is m0 to m64, and a branch
// b1 to b8 may leave it at m10 and be merged at m30.
type world struct {
	*rand.Rand
	// steps gives the factor by which a commit slows itself and its descendants.
	steps  map[string]float64
	broken map[string]bool
	// noise is the deviation of one process. Bursts slow one process in ten by up to 30%.
	noise          float64
	bursts, merged bool
	// quiet counts further benchmarks that never change.
	quiet, batches, interruptedAt int
	// settles is true if those are known to be unchanged without measuring.
	settles bool
}

func number(commit string) int { n, _ := strconv.Atoi(commit[1:]); return n }

func (w *world) holds(commit, ancestor string) bool {
	switch commit[0] {
	case ancestor[0]:
		return number(ancestor) <= number(commit)
	case 'b':
		return number(ancestor) <= 10
	}
	return number(commit) >= 30
}

func (w *world) Line(_ context.Context, good, bad string) ([]string, error) {
	line := []string{bad}
	for n := number(bad) - 1; n > 0 && bad[:1]+strconv.Itoa(n) != good; n-- {
		line = append(line, bad[:1]+strconv.Itoa(n))
	}
	line = append(line, good)
	slices.Reverse(line)
	return line, nil
}

func (w *world) Branches(_ context.Context, commit, _ string) ([][2]string, error) {
	if w.merged && commit == "m30" {
		return [][2]string{{"m10", "b8"}}, nil
	}
	return nil, nil
}

var parse = Subject{"parse", "", "go"}

func (w *world) Measure(_ context.Context, step Step) error {
	subjects := step.Subjects
	if subjects == nil {
		for i := range w.quiet {
			subjects = append(subjects, Subject{strconv.Itoa(i), "", "go"})
		}
		subjects = append(subjects, parse)
	}
	for slices.ContainsFunc(subjects, step.Wants) {
		if w.batches++; w.batches == w.interruptedAt {
			return context.Canceled
		}
		for _, subject := range subjects {
			if step.Wants(subject) {
				step.Take(w.batch(subject, step.Commits), 0)
			}
		}
	}
	return nil
}

func (w *world) batch(subject Subject, commits []string) Series {
	series := Series{Subject: subject, TimesNs: map[string][]float64{}, Failures: map[string]string{}, Unchanged: w.settles && subject != parse}
	for i := 0; i < 5 && !series.Unchanged; i++ {
		machine := 100 * math.Exp(0.2*w.NormFloat64())
		for _, commit := range slices.Compact(slices.Clone(commits)) {
			if w.broken[commit] || w.broken[subject.Benchmark+commit] {
				series.Failures[commit] = "syntax error"
			} else {
				series.TimesNs[commit] = append(series.TimesNs[commit], machine*w.process(subject, commit))
			}
		}
	}
	return series
}

func (w *world) process(subject Subject, commit string) float64 {
	factor := math.Exp(w.noise * w.NormFloat64())
	if w.bursts && w.IntN(10) == 0 {
		factor *= 1 + 0.3*w.Float64()
	}
	for ancestor, step := range w.steps {
		if subject == parse && w.holds(commit, ancestor) {
			factor *= step
		}
	}
	return factor
}

func newWorld(seed uint64) *world {
	return &world{Rand: rand.New(rand.NewPCG(seed, 1)), noise: 0.01, steps: map[string]float64{}, broken: map[string]bool{}}
}

func (w *world) searchWith(lab Lab) (Finding, error) {
	return Search{Lab: lab, History: w, LimitPct: 5, Budget: time.Minute, Note: func(string) {}, Words: func(float64, *schema.Interval) string { return "" }}.Run(context.Background(), Span{"m0", "m64"})
}

func (w *world) search(t *testing.T) Finding {
	t.Helper()
	finding, err := w.searchWith(w)
	if err != nil {
		t.Fatal(err)
	}
	return finding
}

func (w *world) covers(span Span, commit string) bool {
	return w.holds(span.After, commit) && !w.holds(span.Before, commit)
}

func TestTheRightCommitIsFoundAndNeverAWrongOne(t *testing.T) {
	const runs = 200
	for name, c := range map[string]struct {
		leastFound int
		change     func(w *world, culprit *string)
	}{
		"quiet":         {runs * 19 / 20, func(*world, *string) {}},
		"noisy":         {runs * 19 / 20, func(w *world, _ *string) { w.noise = 0.04 }},
		"bursts":        {runs * 19 / 20, func(w *world, _ *string) { w.bursts = true }},
		"20 benchmarks": {runs * 19 / 20, func(w *world, _ *string) { w.quiet = 19 }},
		"hopeless":      {0, func(w *world, _ *string) { w.noise = 0.2 }},
		"a merged branch": {runs * 19 / 20, func(w *world, culprit *string) {
			// The branch lacks a later gain of the main line, so all of it looks slow beside the ends.
			w.merged, w.steps["m1"], w.steps["m15"], *culprit = true, 1.04, 1/1.04, fmt.Sprint("b", 1+w.IntN(8))
		}},
		"the merge itself": {runs * 19 / 20, func(w *world, culprit *string) { w.merged, *culprit = true, "m30" }},
		"a fifth does not build": {runs * 19 / 20, func(w *world, culprit *string) {
			for n := 1; n < 64; n++ {
				w.broken[fmt.Sprint("m", n)] = w.IntN(5) == 0 && n != number(*culprit) && n != number(*culprit)-1
			}
		}},
	} {
		found, batches := 0, 0
		for seed := range uint64(runs) {
			w := newWorld(seed)
			culprit := fmt.Sprint("m", 1+w.IntN(64))
			c.change(w, &culprit)
			w.steps[culprit] = 1.1
			switch finding := w.search(t); {
			case finding.Answer == Found && finding.After == culprit && finding.Subject == parse:
				found++
			case finding.Answer == Found, finding.Answer != NotSlower && !w.covers(finding.Span, culprit):
				t.Errorf("%s, seed %d: it is %s, not %+v", name, seed, culprit, finding)
			}
			batches += w.batches
		}
		if t.Logf("%s: %d of %d found, with %.1f batches each", name, found, runs, float64(batches)/runs); found < c.leastFound {
			t.Errorf("%s: too few", name)
		}
	}
}

func TestSeveralStepsGiveARange(t *testing.T) {
	for _, steps := range []map[string]float64{{"m20": 1.05, "m40": 1.05}, {"m7": 1.04, "m8": 1.04, "m50": 1.04}, {"m3": 1.2, "m60": 1.3}} {
		for seed := range uint64(50) {
			w := newWorld(seed)
			w.steps = steps
			finding := w.search(t)
			for commit := range steps {
				if finding.Answer == Found || !w.covers(finding.Span, commit) {
					t.Errorf("%v, seed %d: %+v", steps, seed, finding)
				}
			}
		}
	}
}

func TestASlowdownAmongCommitsThatDoNotBuildGivesTheirRange(t *testing.T) {
	w := newWorld(1)
	w.steps["m32"], w.broken = 1.1, map[string]bool{"m31": true, "m32": true, "m33": true}
	if finding := w.search(t); finding.Answer != Unbuildable || finding.Span != (Span{"m30", "m34"}) {
		t.Errorf("%+v", finding)
	}
	w.broken["m0"] = true
	if _, err := w.searchWith(w); err == nil || !strings.Contains(err.Error(), "m0 cannot be measured: syntax error") {
		t.Error(err)
	}
}

func TestEndsWithinTheLimitAreNotSearched(t *testing.T) {
	for _, factor := range []float64{0.5, 1, 1.02} {
		for seed := range uint64(50) {
			w := newWorld(seed)
			w.steps["m9"], w.quiet = factor, 19
			if finding := w.search(t); finding.Answer != NotSlower {
				t.Errorf("%v, seed %d: %+v", factor, seed, finding)
			}
		}
	}
}

func TestThereIsNoAllClearWhileABenchmarkCouldNotBeCompared(t *testing.T) {
	w := newWorld(1)
	w.quiet, w.settles, w.broken["parsem64"] = 3, true, true
	if finding := w.search(t); finding.Answer != Incomplete || !slices.Equal(finding.Unknown, []Subject{parse}) {
		t.Errorf("%+v", finding)
	}
}

func TestAnUnsureEndShowsTheIntervalThatDecided(t *testing.T) {
	w := newWorld(1)
	w.noise, w.steps["m9"] = 0.6, 1.4
	finding := w.search(t)
	var shown schema.Interval
	finding.Total.In(func(_ float64, interval *schema.Interval) string { shown = *interval; return "" })
	if finding.Answer != EndsUnsure || shown.Low > 1.05 || shown.High < 1.05 {
		t.Errorf("%+v is shown as %+v", finding, shown)
	}
}

func TestAResumedSearchMeasuresNothingTwice(t *testing.T) {
	t.Setenv("ORCHESTRATE_CACHE", t.TempDir())
	whole, resumed := newWorld(3), newWorld(3)
	whole.steps["m41"], resumed.steps["m41"] = 1.1, 1.1
	want := whole.search(t)
	run := func(lab Lab) (Finding, error) {
		journal, err := OpenJournal(lab, "identity", true)
		if err != nil {
			t.Fatal(err)
		}
		return resumed.searchWith(journal)
	}
	resumed.interruptedAt = 5
	if _, err := run(resumed); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if got, err := run(resumed); err != nil || got.After != "m41" || got.Step != want.Step || resumed.batches != whole.batches+1 {
		t.Errorf("%v: %+v after %d batches, want %+v after %d", err, got, resumed.batches, want, whole.batches)
	}
}
