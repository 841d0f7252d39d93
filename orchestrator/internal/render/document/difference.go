package document

import (
	"cmp"
	"fmt"
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// mostTellingReachPct is the widest bound on a difference that still tells a reader something.
const mostTellingReachPct = 50

var (
	verdictTones = map[schema.Verdict]Tone{schema.VerdictBaseline: Muted, schema.VerdictFaster: Good, schema.VerdictSlower: Bad, schema.VerdictUnclear: Caution}
	// verdictSigns come before a ratio that is neither faster nor slower, where there is no room for the word.
	verdictSigns = map[schema.Verdict]string{schema.VerdictSame: "=", schema.VerdictUnclear: "~"}
)

// Difference is how one side stands against another: a comparison, a geometric mean or a
// pair of a ranking. Every table and plot takes its words for a pair from here.
type Difference struct {
	wording Wording
	// Ratio is 0 where there is none that is fit to be shown.
	Ratio    float64
	Interval *schema.Interval
	Verdict  schema.Verdict
	Baseline string
	// word, if set, is said in the place of the verdict.
	word string
}

// DifferenceOf is the zero Difference for a result that is compared with nothing.
func (x *Index) DifferenceOf(r *schema.Result) Difference {
	if !Timed(r) || r.Comparison == nil {
		return Difference{}
	}
	c := r.Comparison
	d := Difference{wording: x.Wording, Verdict: c.Verdict, Baseline: c.Baseline, word: reachOf(c)}
	if c.Withheld != "" {
		d.word = "no verdict"
	} else if Compared(r) {
		d.Ratio, d.Interval = c.Ratio, c.Interval
	}
	return d
}

// reachOf bounds an unclear difference, as in "within 20%", where that tells something.
func reachOf(c *schema.Comparison) string {
	if c.Verdict != schema.VerdictUnclear || c.Withheld != "" || c.Basis != schema.BetweenProcesses || c.Interval == nil {
		return ""
	}
	if reach := math.Ceil(100 * (max(c.Interval.High, 1/c.Interval.Low) - 1)); reach <= mostTellingReachPct {
		return fmt.Sprintf("within %.0f%%", reach)
	}
	return ""
}

// meanDifference has a verdict only if the rows support it. Many rough ratios can average
// to a narrow interval, so half of them need a verdict of their own, and one must point its way.
func (x *Index) meanDifference(mean schema.GeoMean) Difference {
	d := Difference{wording: x.Wording, Ratio: mean.Ratio, Interval: mean.Interval, Verdict: schema.VerdictSlower, Baseline: mean.Baseline}
	if mean.Ratio < 1 {
		d.Verdict = schema.VerdictFaster
	}
	verdicts := map[schema.Verdict]int{}
	for _, r := range x.byRuntime[mean.Runtime] {
		if Compared(r) && r.Comparison.Baseline == mean.Baseline && (mean.Group == "" || r.Group == mean.Group) {
			verdicts[r.Comparison.Verdict]++
		}
	}
	if !d.excludesNone() || verdicts[d.Verdict] == 0 || 2*verdicts[schema.VerdictUnclear] > mean.Benchmarks {
		d.Verdict = schema.VerdictUnclear
	}
	return d
}

// excludesNone is true if the interval leaves no room for "no difference".
func (d Difference) excludesNone() bool { return d.Interval != nil && !spansOne(d.Interval) }

// Amount is such as "12.0% slower".
func (d Difference) Amount() Cell {
	if d.Ratio == 0 {
		return Cell{}
	}
	return Cell{Text: d.wording.Difference(d.Ratio, d.Interval), Order: d.Ratio}
}

// Bounds is the interval, in the terms of Amount.
func (d Difference) Bounds() Cell {
	return Cell{Text: d.wording.Range(d.Ratio, d.Interval), Tone: Muted}
}

// Word is the verdict.
func (d Difference) Word() Cell {
	return Cell{Text: cmp.Or(d.word, d.wording.Verdict(d.Verdict)), Tone: verdictTones[d.Verdict]}
}

// Whole says it all in two lines. It uses no sign, since a stranger reads "~6% faster" as "about".
func (d Difference) Whole() Cell {
	c := Cell{Text: d.Amount().Text, Below: d.Bounds().Text, Tone: verdictTones[d.Verdict], Order: d.Ratio}
	if d.Ratio == 0 || verdictSigns[d.Verdict] != "" {
		c.Text = Join(": ", d.wording.Verdict(d.Verdict), c.Text)
	}
	return c
}
