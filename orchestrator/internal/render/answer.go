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

func singleAnswer(b *benchmark) summary {
	var clauses []string
	baseline := ""
	for _, result := range b.results {
		if c := result.Comparison; compared(result) {
			baseline = c.Baseline
			switch c.Verdict {
			case schema.VerdictSame:
				clauses = append(clauses, result.Runtime+" takes the same time")
			case schema.VerdictUnclear:
				clauses = append(clauses, result.Runtime+" is not clearly different")
			default:
				clauses = append(clauses, result.Runtime+" takes "+times(c.Ratio, c.Interval)+" as long")
			}
		}
	}
	if len(clauses) == 0 {
		return summary{}
	}
	return summary{Headline: fmt.Sprintf("Against %s on %s, %s.", baseline, b.title, enumerate(clauses))}
}

func meanAnswer(x *index) summary {
	var clauses, partial []string
	means := meansByGroup(x)[""]
	baseline := ""
	for _, runtime := range x.runtimes {
		mean, ok := means[runtime]
		if !ok {
			continue
		}
		baseline = mean.Baseline
		clause := runtime + " takes " + times(mean.Ratio, mean.Interval) + " as long"
		if len(clauses) > 0 {
			clause = runtime + " " + times(mean.Ratio, mean.Interval)
		}
		switch i := mean.Interval; {
		case i == nil:
			clause += " (no interval)"
		case spansOne(i):
			clause += " (not clearly different)"
		}
		clauses = append(clauses, clause)
		if mean.Benchmarks < len(x.benchmarks) {
			partial = append(partial, fmt.Sprintf("%d for %s", mean.Benchmarks, runtime))
		}
	}
	if len(clauses) == 0 {
		return summary{}
	}
	basis := "These are geometric means over " + plural(len(x.benchmarks), "benchmark")
	if len(partial) > 0 {
		basis += " (only " + enumerate(partial) + ")"
	}
	return summary{fmt.Sprintf("On average, against %s, %s.", baseline, enumerate(clauses)), basis + "; a single one can differ widely."}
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
