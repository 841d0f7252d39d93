package validate

import (
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// bout is one pair on one benchmark, or on all together.
type bout struct {
	ratio    float64
	logRatio estimate
	// row is the verdict in the table, if one of the two is the other's baseline.
	row schema.Verdict
}

func pairUp(ranking *schema.Ranking, shared []*match, settings schema.Settings) {
	var singles, totals []bout
	for first, a := range ranking.Places {
		for offset, b := range ranking.Places[first+1:] {
			ranking.Pairs = append(ranking.Pairs, schema.Pair{First: first, Second: first + 1 + offset})
			for _, m := range shared {
				singles = append(singles, newBout(m, a.Name, b.Name))
			}
			totals = append(totals, total(singles[len(singles)-len(shared):]))
		}
	}
	singleP, totalP := adjustBouts(singles, settings), adjustBouts(totals, settings)
	for i := range ranking.Pairs {
		pair, undecided := &ranking.Pairs[i], 0
		for j, m := range shared {
			switch at := i*len(shared) + j; singles[at].verdict(singleP[at], settings) {
			case schema.VerdictFaster:
				pair.Wins++
			case schema.VerdictSlower:
				if pair.Losses++; pair.Losses == 1 {
					pair.FirstLoss = m.title
				}
			case schema.VerdictUnclear:
				undecided++
			default:
			}
		}
		if pair.Ratio, pair.Interval = totals[i].ratio, totals[i].interval(); pair.Interval != nil {
			pair.AdjustedP = &totalP[i]
		}
		mean, backed := totals[i].verdict(totalP[i], settings), undecided <= len(shared)-undecided
		if pair.Wins > 0 && pair.Losses > 0 && pair.Ratio > 0 {
			backed = backed && survivesAnyRepeat(singles[i*len(shared):][:len(shared)], pair.Ratio)
		}
		switch pair.Verdict = schema.VerdictUnclear; {
		case mean == schema.VerdictSame:
			pair.Verdict = mean
		case backed && pair.Wins > 0 && (mean == schema.VerdictFaster || pair.Ratio == 0 && pair.Losses == 0):
			pair.Verdict = schema.VerdictFaster
			ranking.Places[pair.Second].Rank++
		case backed && pair.Losses > 0 && (mean == schema.VerdictSlower || pair.Ratio == 0 && pair.Wins == 0):
			pair.Verdict = schema.VerdictSlower
			ranking.Places[pair.First].Rank++
		}
	}
}

// survivesAnyRepeat says whether the product of the ratios stays on its side of 1 with any one of them again.
func survivesAnyRepeat(bouts []bout, mean float64) bool {
	for _, repeated := range bouts {
		sum := float64(len(bouts))*math.Log(mean) + repeated.logRatio.value
		if mean < 1 && sum > 0 || mean > 1 && sum < 0 {
			return false
		}
	}
	return true
}

func newBout(m *match, first, second string) bout {
	var b bout
	own, other := m.sound[first], m.sound[second]
	if b.ratio, b.logRatio = divide(own, other); !several(own, other) {
		b.logRatio = estimate{value: b.logRatio.value}
	}
	switch {
	case own.comparison != nil && own.comparison.Baseline == second:
		b.row = own.comparison.Verdict
	case other.comparison == nil || other.comparison.Baseline != first:
	case other.comparison.Verdict == schema.VerdictFaster:
		b.row = schema.VerdictSlower
	case other.comparison.Verdict == schema.VerdictSlower:
		b.row = schema.VerdictFaster
	default:
		b.row = other.comparison.Verdict
	}
	return b
}

func total(singles []bout) bout {
	var terms []estimate
	for _, single := range singles {
		if single.ratio == 0 {
			return bout{}
		}
		terms = append(terms, single.logRatio)
	}
	sum, count := add(terms...), float64(len(terms))
	mean := estimate{withoutDust(sum.value / count), sum.variance / count / count, sum.freedom}
	return bout{ratio: math.Exp(mean.value), logRatio: mean}
}

func adjustBouts(bouts []bout, settings schema.Settings) []float64 {
	p := make([]float64, len(bouts))
	for i, b := range bouts {
		if p[i] = 1; b.logRatio.freedom > 0 {
			p[i] = b.logRatio.pValue()
		}
	}
	return adjust(p, settings.Correction)
}

func (b bout) interval() *schema.Interval {
	if b.ratio == 0 {
		return nil
	}
	return b.logRatio.bounds(math.Exp)
}

func (b bout) verdict(adjustedP float64, settings schema.Settings) schema.Verdict {
	if b.row != "" {
		return b.row
	}
	// Finding an interval is slow, and it matters only for a ratio within the margin.
	if math.Abs(b.ratio-1) > settings.MarginPct/100 {
		return judge(nil, b.logRatio.value, adjustedP, settings)
	}
	return judge(b.interval(), b.logRatio.value, adjustedP, settings)
}
