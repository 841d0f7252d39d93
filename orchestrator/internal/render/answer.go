package render

import (
	"fmt"

	"github.com/orchestrate/orchestrate/schema"
)

// summary is the report's answer in words.
type summary struct {
	Headline string
	// Basis says what the headline rests on.
	Basis string
}

func answer(x *index) summary {
	switch {
	case x.change:
		return changeAnswer(x)
	case len(x.benchmarks) == 1:
		return singleAnswer(x.benchmarks[0])
	}
	return meanAnswer(x)
}

// standings sorts runtimes by what can be said of them.
type standings struct {
	ratios, same, unclear []string
}

func (s *standings) addRatio(runtime string, ratio float64, interval *schema.Interval) {
	if len(s.ratios) == 0 {
		s.ratios = append(s.ratios, runtime+" takes "+briefTimes(ratio, interval)+" as long")
	} else {
		s.ratios = append(s.ratios, runtime+" "+briefTimes(ratio, interval))
	}
}

// headline is empty when no runtime was compared.
func (s *standings) headline(opening string) string {
	clauses := enumerate(s.ratios)
	if len(s.same) > 0 {
		clauses = join("; ", clauses, "the time is the same for "+enumerate(s.same))
	}
	if len(s.unclear) > 0 {
		clauses = join("; ", clauses, "there is no verdict for "+enumerate(s.unclear))
	}
	if clauses == "" {
		return ""
	}
	return opening + ", " + clauses + "."
}

func singleAnswer(b *benchmark) summary {
	var s standings
	baseline := ""
	for _, result := range b.results {
		if c := result.Comparison; compared(result) {
			baseline = c.Baseline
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
	return summary{Headline: s.headline("Against " + baseline + " on " + b.title)}
}

func meanAnswer(x *index) summary {
	var s standings
	var partial []string
	means := meansByGroup(x)[""]
	baseline := ""
	for _, runtime := range x.runtimes {
		mean, ok := means[runtime]
		if !ok {
			continue
		}
		baseline = mean.Baseline
		if mean.Interval == nil || spansOne(mean.Interval) {
			s.unclear = append(s.unclear, runtime+" ("+briefTimes(mean.Ratio, mean.Interval)+")")
		} else {
			s.addRatio(runtime, mean.Ratio, mean.Interval)
		}
		if mean.Benchmarks < len(x.benchmarks) {
			partial = append(partial, fmt.Sprintf("%d for %s", mean.Benchmarks, runtime))
		}
	}
	if len(means) == 0 {
		return summary{}
	}
	basis := "These are geometric means over " + plural(len(x.benchmarks), "benchmark")
	if len(partial) > 0 {
		basis += " (only " + enumerate(partial) + ")"
	}
	return summary{s.headline("On average, against " + baseline), basis + "; a single one can differ widely."}
}

func changeAnswer(x *index) summary {
	verdicts := map[schema.Verdict]int{}
	var worst *schema.Result
	total := 0
	for result := range x.contenders {
		if !compared(result) {
			continue
		}
		total++
		verdicts[result.Comparison.Verdict]++
		if result.Comparison.Verdict == schema.VerdictSlower && (worst == nil || result.Comparison.Ratio > worst.Comparison.Ratio) {
			worst = result
		}
	}
	if total == 0 {
		return summary{}
	}
	var clauses []string
	for _, verdict := range []schema.Verdict{schema.VerdictSlower, schema.VerdictFaster, schema.VerdictSame, schema.VerdictUnclear} {
		if n := verdicts[verdict]; n > 0 {
			clauses = append(clauses, fmt.Sprintf("%d %s", n, verdict))
		}
	}
	found := summary{Headline: fmt.Sprintf("New against old, in %s: %s.", plural(total, "comparison"), enumerate(clauses))}
	if worst != nil {
		found.Basis = fmt.Sprintf("The largest slowdown is %s, in %s.", change(worst.Comparison.Ratio, worst.Comparison.Interval), contenderName(worst))
	}
	return found
}
