package analysis

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

var opposites = map[schema.Verdict]schema.Verdict{
	schema.VerdictFaster: schema.VerdictSlower, schema.VerdictSlower: schema.VerdictFaster,
	schema.VerdictSame: schema.VerdictSame, schema.VerdictUnclear: schema.VerdictUnclear,
}

// duel is the evidence on one pair of places.
type duel struct {
	schema.Pair
	benchmarks []contrast
	overall    stats.Estimate
}

// comparePlaces sets a ranking's pairs and ranks. rows has each place's readings, by benchmark.
func comparePlaces(ranking *schema.Ranking, rows [][]*reading, settings schema.Settings) {
	var duels []duel
	var overallP, benchmarkP []float64
	for first := range rows {
		for second := first + 1; second < len(rows); second++ {
			d := newDuel(first, second, rows)
			for _, c := range d.benchmarks {
				benchmarkP = append(benchmarkP, pOf(c.term()))
			}
			duels, overallP = append(duels, d), append(overallP, pOf(d.overall))
		}
	}
	overallP, benchmarkP = correct(overallP, settings), correct(benchmarkP, settings)
	margin := settings.MarginPct / 100
	for i, d := range duels {
		verdicts := make([]schema.Verdict, len(d.benchmarks))
		for b, c := range d.benchmarks {
			if verdicts[b] = shownVerdict(ranking.Places, d.Pair, rows[d.First][b], rows[d.Second][b]); verdicts[b] == "" {
				c.Estimate = c.term()
				verdicts[b] = verdictOf(c.interval(), c.Value, benchmarkP[i*len(verdicts)+b], margin)
			}
		}
		d.decide(verdicts, ranking.Benchmarks, overallP[i], margin)
		switch d.Verdict {
		case schema.VerdictFaster:
			ranking.Places[d.Second].Rank++
		case schema.VerdictSlower:
			ranking.Places[d.First].Rank++
		default:
		}
		ranking.Pairs = append(ranking.Pairs, d.Pair)
	}
}

func newDuel(first, second int, rows [][]*reading) duel {
	d := duel{Pair: schema.Pair{First: first, Second: second}}
	for b, r := range rows[first] {
		d.benchmarks = append(d.benchmarks, r.against(rows[second][b]))
	}
	if mean, exists := meanLogRatio(d.benchmarks); exists {
		d.overall, d.Ratio, d.Interval = mean, math.Exp(mean.Value), ratioInterval(mean)
	}
	return d
}

// pOf counts what cannot be tested as showing nothing.
func pOf(e stats.Estimate) float64 {
	if !e.HasSpread() {
		return 1
	}
	return e.P()
}

// shownVerdict is that of the table's row, where one of the two is the other's
// baseline. So a ranking claims nothing that the rows do not support.
func shownVerdict(places []schema.Place, pair schema.Pair, first, second *reading) schema.Verdict {
	if c := first.storedComparison(); c != nil && c.Baseline == places[pair.Second].Name {
		return c.Verdict
	}
	if c := second.storedComparison(); c != nil && c.Baseline == places[pair.First].Name {
		return opposites[c.Verdict]
	}
	return ""
}

func (r *reading) storedComparison() *schema.Comparison {
	if r.measure == schema.MeasureTime {
		return r.Comparison
	}
	return r.Figure(r.measure).Comparison
}

// decide does not trust the mean alone: many rough ratios can average to a narrow interval.
func (d *duel) decide(verdicts []schema.Verdict, titles []string, adjustedP, margin float64) {
	counts := map[schema.Verdict]int{}
	for b, verdict := range verdicts {
		if counts[verdict]++; verdict == schema.VerdictSlower && counts[verdict] == 1 {
			d.FirstLoss = titles[b]
		}
	}
	d.Wins, d.Losses, d.Verdict = counts[schema.VerdictFaster], counts[schema.VerdictSlower], schema.VerdictUnclear
	// Without a ratio, only one that never loses is ahead.
	switch {
	case d.Interval != nil:
		d.AdjustedP, d.Verdict = &adjustedP, verdictOf(d.Interval, d.overall.Value, adjustedP, margin)
	case d.Ratio == 0 && d.Losses == 0:
		d.Verdict = schema.VerdictFaster
	case d.Ratio == 0 && d.Wins == 0:
		d.Verdict = schema.VerdictSlower
	}
	if d.Verdict != schema.VerdictSame && (counts[d.Verdict] == 0 || 2*counts[schema.VerdictUnclear] > len(verdicts) || d.hangsOnOne()) {
		d.Verdict = schema.VerdictUnclear
	}
}

// hangsOnOne is true where each side wins somewhere, and counting one benchmark twice would turn
// the mean around. Such a lead tells of the choice of benchmarks, which no interval covers.
func (d *duel) hangsOnOne() bool {
	total := d.overall.Value * float64(len(d.benchmarks))
	return d.Wins > 0 && d.Losses > 0 && slices.ContainsFunc(d.benchmarks, func(c contrast) bool { return (total+c.Value)*total < 0 })
}
