package analysis

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// duel is the evidence on one pair of places.
type duel struct {
	first, second int
	benchmarks    []Contrast
	overall       Contrast
}

// comparePlaces sets a ranking's pairs and ranks. rows has each place's readings, by benchmark.
func comparePlaces(ranking *schema.Ranking, rows [][]*reading, settings schema.Settings) {
	var duels []duel
	var overallP, benchmarkP []float64
	for first := range rows {
		for second := first + 1; second < len(rows); second++ {
			d := duel{first: first, second: second}
			for b, r := range rows[first] {
				c := r.between(rows[second][b]).betweenProcesses()
				d.benchmarks, benchmarkP = append(d.benchmarks, c), append(benchmarkP, pOf(c))
			}
			d.overall = meanOf(d.benchmarks)
			duels, overallP = append(duels, d), append(overallP, pOf(d.overall))
		}
	}
	overallP, benchmarkP = correct(overallP, settings), correct(benchmarkP, settings)
	for i, d := range duels {
		for b, c := range d.benchmarks {
			if c.verdict == "" {
				d.benchmarks[b].verdict = c.judge(benchmarkP[i*len(d.benchmarks)+b], settings)
			}
		}
		pair := judgeMean(d.overall, d.benchmarks, overallP[i], settings)
		if pair.First, pair.Second = d.first, d.second; pair.Losses > 0 {
			pair.FirstLoss = ranking.Benchmarks[slices.IndexFunc(d.benchmarks, func(c Contrast) bool { return c.verdict == schema.VerdictSlower })]
		}
		switch pair.Verdict {
		case schema.VerdictFaster:
			ranking.Places[d.second].Rank++
		case schema.VerdictSlower:
			ranking.Places[d.first].Rank++
		default:
		}
		ranking.Pairs = append(ranking.Pairs, pair)
	}
	// One that is too noisy to lose must not rank above a faster one that did.
	for i := len(ranking.Places) - 2; i >= 0; i-- {
		ranking.Places[i].Rank = min(ranking.Places[i].Rank, ranking.Places[i+1].Rank)
	}
}

// between is the contrast of the table's row, with its verdict, where one of the two is
// the other's baseline. So a ranking claims nothing that the rows do not support.
func (r *reading) between(other *reading) Contrast {
	switch {
	case r.baseline == other:
		return r.contrast
	case other.baseline == r:
		return other.contrast.reversed()
	}
	return r.against(other)
}

// pOf counts what cannot be tested as showing nothing.
func pOf(c Contrast) float64 {
	if !c.HasSpread() {
		return 1
	}
	return c.P()
}

// judgeMean does not trust the mean alone: many rough ratios can average to a narrow interval.
func judgeMean(mean Contrast, benchmarks []Contrast, adjustedP float64, settings schema.Settings) schema.Pair {
	counts := map[schema.Verdict]int{}
	for _, c := range benchmarks {
		counts[c.verdict]++
	}
	pair := schema.Pair{Ratio: mean.Ratio, Interval: mean.Interval(), Wins: counts[schema.VerdictFaster], Losses: counts[schema.VerdictSlower], Verdict: schema.VerdictUnclear}
	// Without a ratio, only one that never loses is ahead.
	switch {
	case pair.Interval != nil:
		pair.AdjustedP, pair.Verdict = &adjustedP, mean.judge(adjustedP, settings)
	case pair.Ratio == 0 && pair.Losses == 0:
		pair.Verdict = schema.VerdictFaster
	case pair.Ratio == 0 && pair.Wins == 0:
		pair.Verdict = schema.VerdictSlower
	}
	reason := schema.WithheldByChance
	switch {
	case len(benchmarks) == 1:
		pair.Verdict = benchmarks[0].verdict
	case pair.Verdict == schema.VerdictSame || pair.Verdict == schema.VerdictUnclear:
	case counts[pair.Verdict] == 0 || 2*counts[schema.VerdictUnclear] > len(benchmarks):
		pair.Verdict, reason = schema.VerdictUnclear, schema.WithheldFewVerdicts
	case pair.Wins > 0 && pair.Losses > 0 && hangsOnOne(mean, benchmarks):
		pair.Verdict, reason = schema.VerdictUnclear, schema.WithheldMixed
	}
	if pair.Verdict == schema.VerdictUnclear && pair.Interval != nil && (pair.Interval.Low > 1 || pair.Interval.High < 1) {
		pair.Withheld = reason
	}
	return pair
}

// hangsOnOne is true where counting one benchmark twice would turn the mean around.
// Such a lead tells of the choice of benchmarks, which no interval covers.
func hangsOnOne(mean Contrast, benchmarks []Contrast) bool {
	total := mean.Value * float64(len(benchmarks))
	return slices.ContainsFunc(benchmarks, func(c Contrast) bool { return (total+c.Value)*total < 0 })
}

// agreeWithRankings gives a mean the verdict of the pair that is the same figure.
func agreeWithRankings(mean *schema.GeoMean, rankings []schema.Ranking) {
	for _, ranking := range rankings {
		for _, pair := range ranking.Pairs {
			sides := [2]string{ranking.Places[pair.First].Name, ranking.Places[pair.Second].Name}
			if sides[0] == mean.Baseline {
				sides, pair.Ratio, pair.Verdict = [2]string{sides[1], sides[0]}, 1/pair.Ratio, opposite(pair.Verdict)
			}
			if sides == [2]string{mean.Runtime, mean.Baseline} && len(ranking.Benchmarks) == mean.Benchmarks && math.Abs(pair.Ratio/mean.Ratio-1) < 1e-9 {
				mean.Verdict, mean.Withheld = pair.Verdict, pair.Withheld
			}
		}
	}
}
