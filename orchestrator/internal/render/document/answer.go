package document

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// Answer is the report's answer in words.
type Answer struct {
	Headline string
	// Basis says what the headline rests on.
	Basis string
}

// AnswerOf has no headline when nothing was compared.
func AnswerOf(x *Index) Answer {
	switch {
	case x.IsChange():
		return changeAnswer(x)
	case len(x.Benchmarks) == 1:
		return singleAnswer(x.Benchmarks[0])
	}
	return meanAnswer(x)
}

// byBaseline has the standings against each baseline, in the order of the table.
type byBaseline []*standings

func (all *byBaseline) against(baseline string) *standings {
	if i := slices.IndexFunc(*all, func(s *standings) bool { return s.baseline == baseline }); i >= 0 {
		return (*all)[i]
	}
	*all = append(*all, &standings{baseline: baseline})
	return (*all)[len(*all)-1]
}

// headline has a sentence for each baseline, and is empty without any. Only the
// first sentence says what the ratios are of.
func (all byBaseline) headline(firstOpening func(baseline string) string) string {
	sentences := make([]string, len(all))
	for i, s := range all {
		opening := "Against " + s.baseline
		if i == 0 {
			opening = firstOpening(s.baseline)
		}
		sentences[i] = opening + ", " + s.clauses() + "."
	}
	return Join(" ", sentences...)
}

// standings sorts the runtimes that share a baseline by what can be said of them.
type standings struct {
	baseline              string
	ratios, same, unclear []string
}

func (s *standings) addRatio(runtime string, ratio float64, interval *schema.Interval) {
	if len(s.ratios) == 0 {
		s.ratios = append(s.ratios, runtime+" takes "+briefTimes(ratio, interval)+" as long")
	} else {
		s.ratios = append(s.ratios, runtime+" "+briefTimes(ratio, interval))
	}
}

func (s *standings) clauses() string {
	clauses := enumerate(s.ratios)
	if len(s.same) > 0 {
		clauses = Join("; ", clauses, "the time is the same for "+enumerate(s.same))
	}
	if len(s.unclear) > 0 {
		clauses = Join("; ", clauses, "there is no verdict for "+enumerate(s.unclear))
	}
	return clauses
}

func singleAnswer(b *Benchmark) Answer {
	var all byBaseline
	for _, result := range b.Results {
		if c := result.Comparison; Compared(result) || withheld(result) {
			s := all.against(c.Baseline)
			switch c.Verdict {
			case schema.VerdictSame:
				s.same = append(s.same, result.Runtime)
			case schema.VerdictUnclear:
				s.unclear = append(s.unclear, result.Runtime)
			default:
				s.addRatio(result.Runtime, c.Ratio, c.Interval)
			}
		}
	}
	return Answer{Headline: all.headline(func(baseline string) string { return "Against " + baseline + " on " + b.Title })}
}

func meanAnswer(x *Index) Answer {
	var all byBaseline
	var partial []string
	means := MeansByGroup(x)[""]
	for _, runtime := range x.RuntimeNames {
		mean, ok := means[runtime]
		if !ok {
			continue
		}
		s := all.against(mean.Baseline)
		if !x.supports(mean) {
			s.unclear = append(s.unclear, runtime)
		} else {
			s.addRatio(runtime, mean.Ratio, mean.Interval)
		}
		if mean.Benchmarks < len(x.Benchmarks) {
			partial = append(partial, fmt.Sprintf("%d for %s", mean.Benchmarks, runtime))
		}
	}
	if len(means) == 0 {
		return Answer{}
	}
	basis := "These are geometric means over " + Plural(len(x.Benchmarks), "benchmark")
	if len(partial) > 0 {
		basis += " (only " + enumerate(partial) + ")"
	}
	return Answer{all.headline(func(baseline string) string { return "On average, against " + baseline }), basis + "; a single one can differ widely."}
}

// supports says whether a mean may be claimed as a difference. Many rough ratios can
// average to a narrow interval, so half of its rows must have a verdict of their own,
// and one of them must point its way.
func (x *Index) supports(mean schema.GeoMean) bool {
	way := schema.VerdictSlower
	if mean.Ratio < 1 {
		way = schema.VerdictFaster
	}
	verdicts := map[schema.Verdict]int{}
	for _, b := range x.Benchmarks {
		if r := b.On(mean.Runtime); Compared(r) && r.Comparison.Baseline == mean.Baseline && (mean.Group == "" || r.Group == mean.Group) {
			verdicts[r.Comparison.Verdict]++
		}
	}
	return mean.Interval != nil && !spansOne(mean.Interval) && verdicts[way] > 0 && 2*verdicts[schema.VerdictUnclear] <= mean.Benchmarks
}

func changeAnswer(x *Index) Answer {
	verdicts := map[schema.Verdict]int{}
	var worst *schema.Result
	total := 0
	for result := range x.Contenders {
		if !Compared(result) && !withheld(result) {
			continue
		}
		total++
		verdicts[result.Comparison.Verdict]++
		if result.Comparison.Verdict == schema.VerdictSlower && (worst == nil || result.Comparison.Ratio > worst.Comparison.Ratio) {
			worst = result
		}
	}
	if total == 0 {
		return Answer{}
	}
	var clauses []string
	for _, verdict := range []schema.Verdict{schema.VerdictSlower, schema.VerdictFaster, schema.VerdictSame, schema.VerdictUnclear} {
		if n := verdicts[verdict]; n > 0 {
			clauses = append(clauses, fmt.Sprintf("%d %s", n, verdict))
		}
	}
	found := Answer{Headline: fmt.Sprintf("New against old, in %s: %s.", Plural(total, "comparison"), enumerate(clauses))}
	if worst != nil {
		found.Basis = fmt.Sprintf("The largest slowdown is %s, in %s.", Change(worst.Comparison.Ratio, worst.Comparison.Interval), contenderName(worst))
	}
	return found
}

// UncomparedHeadline stands in for an answer where there is no ratio.
func UncomparedHeadline(x *Index) string {
	if len(x.Loads) > 0 {
		return "CPU and memory under " + Plural(len(x.Loads), "load script") + "."
	}
	if !x.anyContender(Timed) {
		return "Nothing was measured."
	}
	return Plural(len(x.Benchmarks), "benchmark") + " on " + abridge(x.RuntimeNames, 4) + ", with no ratio to show."
}
