package document

import (
	"cmp"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/doubt"
	"github.com/orchestrate/orchestrate/schema"
)

const oneProcess = "one process"

var (
	verdictTones = map[schema.Verdict]Tone{schema.VerdictBaseline: Muted, schema.VerdictFaster: Good, schema.VerdictSlower: Bad, schema.VerdictUnclear: Caution}
	// verdictSigns come before a ratio that is neither faster nor slower, where there is no room for the word.
	verdictSigns   = map[schema.Verdict]string{schema.VerdictSame: "=", schema.VerdictUnclear: "~"}
	withheldBriefs = map[string]string{
		schema.WithheldByChance: "may be chance", schema.WithheldFewVerdicts: "too few rows agree", schema.WithheldMixed: "each wins somewhere",
	}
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
	// Why gives the reason for an unclear verdict, where the interval is not it.
	Why string
}

// DifferenceOf is the zero Difference for a result that is compared with nothing.
func (x *Index) DifferenceOf(r *schema.Result) Difference {
	c := x.Comparison(r)
	if c == nil {
		return Difference{}
	}
	d := Difference{wording: x.Wording, Verdict: c.Verdict, Baseline: c.Baseline}
	if x.Compared(r) {
		d.Ratio, d.Interval = c.Ratio, c.Interval
	}
	switch {
	case c.Withheld != "":
		d.Why = briefOf(c.Withheld)
	case c.Verdict == schema.VerdictUnclear && c.Basis == schema.OverSamples:
		d.Why = oneProcess
	}
	return d.withheld("")
}

// briefOf says in a few words the warning for which a verdict is withheld.
func briefOf(code string) string { return cmp.Or(doubt.Of(code).Brief, code) }

// withheld gives a reason to an unclear verdict whose interval seems to be clear.
func (d Difference) withheld(code string) Difference {
	if d.Verdict == schema.VerdictUnclear && d.excludesNone() {
		d.Why = cmp.Or(d.Why, withheldBriefs[cmp.Or(code, schema.WithheldByChance)])
	}
	return d
}

func (x *Index) meanDifference(mean schema.GeoMean) Difference {
	return Difference{wording: x.Wording, Ratio: mean.Ratio, Interval: mean.Interval, Verdict: mean.Verdict, Baseline: mean.Baseline}.withheld(mean.Withheld)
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

// Word is the verdict, with its reason.
func (d Difference) Word() Cell {
	return Cell{Text: d.wording.Verdict(d.Verdict) + inBrackets(d.Why), Tone: verdictTones[d.Verdict]}
}

// Whole says it all in two lines. It uses no sign, since a stranger reads "~6% faster" as "about".
func (d Difference) Whole() Cell {
	c := Cell{Text: d.Amount().Text, Below: d.Bounds().Text, Tone: verdictTones[d.Verdict], Order: d.Ratio}
	if d.Ratio == 0 || verdictSigns[d.Verdict] != "" {
		c.Text = Join(": ", d.Word().Text, c.Text)
	}
	return c
}

// String is Whole in one line.
func (d Difference) String() string { return Join(" ", d.Whole().Text, d.Whole().Below) }
