package document

import (
	"cmp"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// An answer has at most so many sentences of one kind, and so many names in one list.
const mostSentences, mostNamed = 3, 4

// Answer is the report's answer in words.
type Answer struct {
	Headline string
	// Basis says what the headline rests on, and where it does not hold.
	Basis string
	// Doubts names the numbers not to trust, and those that are missing.
	Doubts string
}

// AnswerOf always has a headline.
func AnswerOf(x *Index) Answer {
	answer := rankingAnswer(x)
	if x.IsChange() {
		answer = changeAnswer(x)
	}
	if scaling := scalingSentences(x); answer.Headline == "" {
		answer.Headline = scaling
	} else {
		answer.Basis = Join(" ", answer.Basis, scaling)
	}
	answer.Basis = Join(" ", answer.Basis, serviceSentences(x))
	if answer.Headline == "" {
		answer.Headline = UncomparedHeadline(x)
	}
	answer.Doubts = Join(" ", distrusted(x), missing(x))
	return answer
}

// UncomparedHeadline stands in for an answer where there is no ratio.
func UncomparedHeadline(x *Index) string {
	w := x.Wording
	measured := x.where(x.HasFigure)
	amount := func(r *schema.Result) string {
		figure := FigureOf(r, x.Metric)
		if w.IsTime() && r.Summary.UpperBound {
			return "at most " + w.Amount(figure.Value, figure.Interval)
		}
		return w.Amount(figure.Value, figure.Interval)
	}
	switch {
	case len(x.Loads) > 0:
		return "CPU and memory under " + Plural(len(x.Loads), "load script") + "."
	case len(x.Benchmarks) > 0 && len(x.where(unchanged)) == len(x.Results):
		return "No benchmark ran changed code, so none was measured."
	case !x.anyContender(Timed):
		return "Nothing was measured."
	case len(measured) == 0:
		return "The " + w.Noun + " is not known for any contender."
	case len(measured) == 1 && w.IsTime() && w.isSpeed:
		return x.Subject(measured[0]) + " takes " + Join(": ", amount(measured[0]), x.rateInWords(measured[0])) + "."
	case len(measured) == 1:
		return "The " + w.Noun + " of " + x.Subject(measured[0]) + " is " + amount(measured[0]) + "."
	}
	byValue := func(a, b *schema.Result) int {
		return cmp.Compare(FigureOf(a, x.Metric).Value, FigureOf(b, x.Metric).Value)
	}
	least, most := slices.MinFunc(measured, byValue), slices.MaxFunc(measured, byValue)
	return Plural(len(x.Benchmarks), "benchmark") + " on " + abridge(x.RuntimeNames, mostNamed) + ", with nothing to compare: the " + w.Noun +
		" runs from " + amount(least) + " (" + least.Title() + ") to " + amount(most) + " (" + most.Title() + ")."
}

func (x *Index) isCommand(r *schema.Result) bool {
	return x.Declared[r.Runtime].Adapter == "command" || r.Variant != ""
}

// Subject names a contender. A lone command needs no more than its own name.
func (x *Index) Subject(r *schema.Result) string {
	switch {
	case r.Variant != "":
		return r.Title()
	case (x.isCommand(r) || x.Declared[r.Runtime].Adapter == "service") && len(x.Benchmarks) == 1:
		return r.Runtime
	}
	return contenderName(r)
}

// hasRate is false of a command, and of a benchmark with threads of its own, as JMH's
// have: its time is that of one thread's call, whose inverse is not the throughput.
func (x *Index) hasRate(r *schema.Result) bool {
	return !x.isCommand(r) && !IsService(r) && !slices.ContainsFunc(r.Params, func(p schema.Param) bool { return p.Name == "threads" })
}

func (x *Index) rateInWords(r *schema.Result) string {
	if !x.hasRate(r) || r.Summary.UpperBound || r.Summary.TimeNs <= 0 {
		return ""
	}
	return rate(r.Summary, spokenCounts) + " operations per second"
}
