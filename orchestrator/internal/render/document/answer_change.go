package document

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// changeAnswer counts the verdicts of new code against old, and names the largest changes.
func changeAnswer(x *Index) Answer {
	w := x.Wording
	byVerdict := map[schema.Verdict][]*schema.Result{}
	var all []*schema.Result
	for result := range x.Contenders {
		if c := x.Comparison(result); c != nil && c.Verdict != schema.VerdictBaseline {
			all, byVerdict[c.Verdict] = append(all, result), append(byVerdict[c.Verdict], result)
		}
	}
	switch len(all) {
	case 0:
		return Answer{}
	case 1:
		return Answer{Headline: x.changeSentence(all[0])}
	}
	var counts, largest []string
	for _, verdict := range []schema.Verdict{schema.VerdictSlower, schema.VerdictFaster, schema.VerdictSame, schema.VerdictUnclear} {
		results := byVerdict[verdict]
		if len(results) == 0 {
			continue
		}
		counts = append(counts, fmt.Sprintf("%d %s", len(results), w.Verdict(verdict)))
		if verdict == schema.VerdictSlower || verdict == schema.VerdictFaster {
			furthest := slices.MaxFunc(results, func(a, b *schema.Result) int { return cmpDistance(x.Comparison(a).Ratio, x.Comparison(b).Ratio) })
			largest = append(largest, x.changeSentence(furthest))
		}
	}
	opening := "New against old"
	if !w.IsTime() || !w.isSpeed {
		opening = Capital(w.Noun) + ", new against old"
	}
	tally := fmt.Sprintf("%s, in %s: %s.", opening, Plural(len(all), "comparison"), enumerate(counts))
	if len(largest) == 0 {
		return Answer{Headline: tally}
	}
	return Answer{Headline: Join(" ", tally, largest[0]), Basis: Join(" ", largest[1:]...)}
}

// cmpDistance orders ratios by how far they are from 1. An absent one is furthest.
func cmpDistance(a, b float64) int { return cmp.Compare(math.Abs(math.Log(a)), math.Abs(math.Log(b))) }

func (x *Index) changeSentence(r *schema.Result) string {
	w, c := x.Wording, x.Comparison(r)
	subject := x.Subject(r)
	switch {
	case c.Verdict == schema.VerdictSame:
		return fmt.Sprintf("The %s of %s is the same as before, within %s%%.", w.Noun, subject, count(x.Settings.MarginPct))
	case c.Verdict == schema.VerdictUnclear:
		d := x.DifferenceOf(r)
		return fmt.Sprintf("It is unclear whether the %s of %s has changed%s.", w.Noun, subject, inBrackets(cmp.Or(d.Why, Join(" ", d.Amount().Text, d.Bounds().Text))))
	case c.Ratio == 0 && c.Verdict == schema.VerdictFaster:
		return subject + " no longer allocates."
	case c.Ratio == 0:
		return subject + " now allocates, and did not before."
	}
	return w.says(subject) + " " + w.than(w.Brief(c.Ratio, c.Interval), w.object) + " before."
}
