package document

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// ThreadSeries is one contender of one benchmark at each of its thread counts.
type ThreadSeries struct {
	Benchmark *Benchmark
	// Name is the contender's, without a thread count.
	Name string
	// Points rise by their threads, and the speed-ups are over the first.
	Points []ThreadPoint
}

// ThreadPoint is a result as a point of a plot over thread counts.
type ThreadPoint struct {
	schema.Scaling
	Result  *schema.Result
	Threads int
}

// Unclear is the word for a point that has no speed-up to use.
func (p ThreadPoint) Unclear() string {
	return string(schema.VerdictUnclear) + inBrackets(cmp.Or(briefOf(p.Withheld), oneProcess))
}

// ThreadScaling is empty unless something was measured with several thread counts.
func ThreadScaling(x *Index) (all []ThreadSeries) {
	for _, b := range x.Benchmarks {
		scaled := Filter(b.Results, func(r *schema.Result) bool { return Timed(r) && r.Scaling != nil })
		for _, alike := range GroupBy(scaled, func(r *schema.Result) string { return r.Scaling.Baseline }) {
			points := Map(alike, func(r *schema.Result) ThreadPoint {
				return ThreadPoint{*r.Scaling, r, x.Labels.Labels(r.Runtime).Threads}
			})
			slices.SortStableFunc(points, func(a, b ThreadPoint) int { return a.Threads - b.Threads })
			l := x.Labels.Labels(points[0].Baseline)
			l.Threads = 0
			all = append(all, ThreadSeries{b, labels.Spell(l), points})
		}
	}
	return all
}

// ScalingTable has a row for each point of every ThreadSeries.
func (x *Index) ScalingTable() Table {
	t := NewTable("Threads (speed-up is over one thread; efficiency is speed-up per thread)", 2,
		"benchmark", "runtime", ">threads", ">ops/s", ">±", ">speed-up", "95% interval", ">efficiency", "notes")
	for _, s := range ThreadScaling(x) {
		if s.Points[0].Threads != 1 {
			t.Title = "Threads (where one thread was not measured, speed-up and efficiency are relative to the fewest that were)"
		}
		for i, p := range s.Points {
			speedUp, bounds, efficiency := Cell{Text: Times(p.SpeedUp, p.Interval)}, ratioRange(p.SpeedUp, p.Interval), fixed(100*p.Efficiency, 0)+"%"
			if i == 0 {
				speedUp, bounds, efficiency = muted(string(schema.VerdictBaseline)), "", ""
			} else if p.Withheld != "" {
				speedUp, bounds, efficiency = Cell{Text: p.Unclear(), Tone: Caution}, "", ""
			}
			summary := p.Result.Summary
			t.Add(s.Benchmark.Title, s.Name, Cell{Text: strconv.Itoa(p.Threads), Result: p.Result}, rate(summary, shortCounts),
				muted(Spread(summary.TimeNs, summary.TimeInterval)), speedUp, muted(bounds), efficiency, x.mark(Cell{}, p.Result)).Gap = i == 0
		}
	}
	return t.Pruned()
}

// scalingSentences speak of every series, or of the best and the worst among many.
func scalingSentences(x *Index) string {
	series, closing := ThreadScaling(x), ""
	if len(series) > mostSentences {
		closing = fmt.Sprintf("These scale best and worst of %d.", len(series))
		if usable := slices.DeleteFunc(slices.Clone(series), func(s ThreadSeries) bool { return s.last().Withheld != "" }); len(usable) > 1 {
			series = usable
		}
		slices.SortStableFunc(series, func(a, b ThreadSeries) int { return cmp.Compare(b.last().Efficiency, a.last().Efficiency) })
		series = []ThreadSeries{series[0], series[len(series)-1]}
	}
	return Join(" ", append(Map(series, func(s ThreadSeries) string { return s.sentence(x) }), closing)...)
}

// last is the point with the most threads that each have a core, if there is one beside the first.
func (s ThreadSeries) last() ThreadPoint {
	for _, point := range slices.Backward(s.Points[1:]) {
		if !hasWarning(point.Result.Notes, "more-threads-than-cores") {
			return point
		}
	}
	return s.Points[len(s.Points)-1]
}

func (s ThreadSeries) sentence(x *Index) string {
	w, most, fewest := WordingOf(schema.MeasureTime), s.last(), s.Points[0].Threads
	subject, threads := s.Benchmark.Title+" on "+s.Name, Plural(most.Threads, "thread")
	if most.Withheld != "" || most.Interval == nil {
		return fmt.Sprintf("%s with %s against %d is %s.", subject, threads, fewest, most.Unclear())
	}
	// Where the table compares the same two, its verdict is the stricter.
	c := most.Result.Comparison
	undecided := x.Wording.IsTime() && c != nil && c.Baseline == most.Baseline && c.Verdict != schema.VerdictFaster && c.Verdict != schema.VerdictSlower
	text := fmt.Sprintf("%s shows no clear gain from %s over %d", subject, threads, fewest)
	if !undecided && !spansOne(most.Interval) {
		difference := w.Brief(1/most.SpeedUp, inverted(most.Interval))
		if 1 < most.SpeedUp && most.SpeedUp < leastFactor {
			difference = Times(most.SpeedUp, most.Interval) + " as fast" // A percentage would be of the time.
		}
		text = fmt.Sprintf("%s is %s with %d (%s%% efficiency)", subject, w.than(difference, "with "+threads), fewest, fixed(100*most.Efficiency, 0))
	}
	best := slices.MaxFunc(s.Points, func(a, b ThreadPoint) int { return cmp.Compare(a.SpeedUp, b.SpeedUp) })
	if best.Withheld == "" && best.Interval != nil && best.Interval.Low > max(1, most.Interval.High) {
		text += fmt.Sprintf(", and does best with %d", best.Threads)
	}
	return text + "."
}
