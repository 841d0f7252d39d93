package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// mostFindings is how many limits that were not met fit a first screen.
const mostFindings = 8

var outcomeTones = map[schema.Outcome]Tone{schema.OutcomePass: Good, schema.OutcomeFail: Bad, schema.OutcomeInconclusive: Caution}

// Ruling is a gate's decision in the words that every output has for it.
type Ruling struct {
	schema.Decision
	// Amount, Bounds and Allowed are what was measured, its interval and the limit.
	Amount, Bounds, Allowed string
	title                   Cell
	result                  *schema.Result
}

// Rulings has one for each decision, in their order.
func Rulings(x *Index) []Ruling { return Map(x.Gate.Decisions, x.Ruling) }

// Ruling puts one decision into words.
func (x *Index) Ruling(d schema.Decision) Ruling {
	r := Ruling{Decision: d, title: Cell{Text: d.Title()}}
	if b := x.byKey[(&schema.Result{Benchmark: d.Benchmark, Params: d.Params}).Key()]; b != nil {
		r.title.Anchor, r.result = b.Anchor, b.On(d.Runtime)
	}
	if d.Unit != schema.UnitPercent {
		format := unitFormat(d.Unit)
		r.Amount, r.Allowed = format(d.Measured), format(d.Ceiling)
		// The excess picks its own unit, so it shows what rounding hides.
		if d.Margin < 0 && r.Amount == r.Allowed {
			r.Amount += " (" + format(-d.Margin) + " over)"
		}
		return r
	}
	by := x.by(WordingOf(map[schema.Population]schema.Measure{schema.OfAllocations: schema.MeasureAllocs, schema.OfAllocatedBytes: schema.MeasureAlloc}[d.Of]))
	change := Difference{wording: by.Wording, Ratio: 1 + d.Measured/100}
	if d.Interval != nil {
		change.Interval = &schema.Interval{Low: 1 + d.Interval.Low/100, High: 1 + d.Interval.High/100}
	}
	// A pair has one interval, though the decisions of earlier releases hold a wider one.
	if c := by.Comparison(r.result); c != nil && c.Ratio > 0 {
		change.Ratio, change.Interval = c.Ratio, c.Interval
	}
	r.Amount, r.Bounds, r.Allowed = change.Amount().Text, change.Bounds().Text, count(d.Ceiling)+"% "+by.Wording.Verdict(schema.VerdictSlower)
	return r
}

func unitFormat(u schema.Unit) func(float64) string {
	switch u {
	case schema.UnitNs:
		return duration
	case schema.UnitBytes:
		return size
	default:
		return count
	}
}

func (r Ruling) subject() string { return r.Title() + " on " + r.Runtime }
func (r Ruling) metric() string  { return Join(" of ", string(r.Limit), string(r.Of)) }

// claim is such as "load on go is 12% slower [9%, 15%], and the limit is 5% slower".
func (r Ruling) claim() string {
	subject := r.subject()
	if r.Limit != schema.LimitSlowdown {
		subject = r.metric() + " of " + subject
	}
	return subject + " is " + Join(" ", r.Amount, r.Bounds) + ", and the limit is " + r.Allowed
}

// String says it all in one line.
func (r Ruling) String() string { return Join("; ", r.claim(), r.Advice) }

// unmet has the failures and then what is inconclusive, each with the furthest past its limit first.
func unmet(rulings []Ruling) []Ruling {
	past := func(r Ruling) float64 {
		if r.Unit == schema.UnitPercent {
			return (100 + r.Measured) / (100 + r.Ceiling)
		}
		return r.Measured / r.Ceiling
	}
	found := Filter(rulings, func(r Ruling) bool { return r.Outcome != schema.OutcomePass })
	slices.SortStableFunc(found, func(a, b Ruling) int { return cmp.Or(cmp.Compare(a.Outcome, b.Outcome), cmp.Compare(past(b), past(a))) })
	return found
}

func rulingsTable(rulings []Ruling) Table {
	t := NewTable("", 1, "benchmark", "runtime", "metric", ">measured", "95% interval", ">limit", "outcome")
	t.Labels = 1
	for _, r := range rulings {
		t.Add(r.title, r.Runtime, r.metric(), r.Amount, muted(r.Bounds), r.Allowed, Cell{Text: string(r.Outcome), Tone: outcomeTones[r.Outcome]})
	}
	return t.Pruned()
}

// outcome sums the gate up in a sentence.
func (x *Index) outcome() Remark {
	gate, outcomes := x.Gate, map[schema.Outcome]int{}
	for _, d := range gate.Decisions {
		outcomes[d.Outcome]++
	}
	counted := func(n int, what string) string {
		if n == 0 {
			return ""
		}
		return fmt.Sprint(n, " ", what)
	}
	var met string
	if len(gate.Decisions) > 0 || len(x.unchangedNames())+len(gate.Errors)+len(gate.Open)+len(gate.Missing) == 0 {
		met = fmt.Sprintf("%d of %s met", outcomes[schema.OutcomePass], Plural(len(gate.Decisions), "limit"))
	}
	r := Remark{Label: "Gate failed:", Tone: Bad, Text: Join(", ", met,
		counted(outcomes[schema.OutcomeFail], "exceeded"), counted(outcomes[schema.OutcomeInconclusive], "inconclusive"),
		counted(len(gate.Errors), "could not be applied"), counted(len(gate.Open), "still open"), counted(len(gate.Missing), "missing"), counted(len(x.unchangedNames()), "unchanged"))}
	if gate.Strict {
		r.Text += " (strict)"
	}
	switch r.Text += "."; {
	case gate.Outcome == schema.OutcomeInconclusive, gate.Passed && outcomes[schema.OutcomeInconclusive] > 0:
		r.Label, r.Tone = "Gate inconclusive:", Caution
	case gate.Passed:
		r.Label, r.Tone = "Gate passed:", Good
	}
	return r
}

// causes are the gate's errors, what is missing or open, the function behind each slowdown, and what the figures do not show.
func (x *Index) causes(findings []Ruling) (remarks []Remark) {
	add := func(label string, tone Tone, texts []string) {
		for _, text := range texts[:min(len(texts), mostSentences)] {
			remarks = append(remarks, Remark{Label: label, Text: text, Tone: tone})
		}
		if more := len(texts) - mostSentences; more > 0 {
			remarks[len(remarks)-1].Text += fmt.Sprintf(" (and %d more, in the report)", more)
		}
	}
	add("Error:", Bad, x.Gate.Errors)
	add("Cause:", Strong, x.blamed(findings))
	add("Missing:", Caution, x.Gate.Missing)
	add("Excused:", Muted, x.Gate.Excused)
	add("Accepted:", Muted, Map(x.Gate.Accepted, func(a schema.Acceptance) string {
		return fmt.Sprintf("%s may change by %g%%, by %s.", a.Pattern, a.Percent, cmp.Or(labelled("the commit", fmt.Sprintf("%.12s", a.Commit)), "--accept"))
	}))
	if len(x.Gate.Open) > 0 {
		add("Still open at the time limit:", Caution, []string{abridge(x.Gate.Open, mostListed) + "."})
	}
	advised := GroupBy(Filter(findings, func(r Ruling) bool { return r.Advice != "" }), func(r Ruling) string { return r.Advice })
	add("Note:", Caution, Map(advised, func(alike []Ruling) string {
		return abridge(lists.Distinct(Map(alike, Ruling.subject)), mostNamed) + ": " + alike[0].Advice + "."
	}))
	return remarks
}

// blamed names the function behind each slowdown that failed.
func (x *Index) blamed(findings []Ruling) (lines []string) {
	diffed := Diffed(x.Report)
	for _, r := range Filter(findings, Ruling.isFailedSlowdown) {
		if c := Find(diffed, func(c *profile.Contender) bool { return c.Result == r.result }); c != nil {
			lines = append(lines, r.subject()+": "+Blame(*c))
		}
	}
	return lines
}

func (r Ruling) isFailedSlowdown() bool {
	return r.Outcome == schema.OutcomeFail && r.Limit == schema.LimitSlowdown
}

// Gate has a gate's decisions and then its outcome, for a terminal. Of many it lists only
// those that were not met, unless complete. It is empty if there was no gate.
func Gate(x *Index, complete bool) []Block {
	if x.Gate == nil {
		return nil
	}
	rulings := Rulings(x)
	findings := unmet(rulings)
	if len(rulings) > 3*mostListed && !complete {
		rulings = findings
	}
	return []Block{{Table: rulingsTable(rulings)}, {Remarks: slices.Concat([]Remark{x.outcome()}, x.causes(findings), x.repeatStep(findings))}}
}

// Review is what someone who is asked to merge a change must know of its gate, on one screen.
type Review struct {
	// Headline is the outcome, and the worst failure.
	Headline Cell
	// Blocks say what was not met and why, whether to trust that, and what to do next.
	Blocks []Block
	// Rest sums up all that needs no attention.
	Rest string
}

// ReviewOf needs a report with a gate.
func ReviewOf(x *Index) Review {
	outcome, rulings := x.outcome(), Rulings(x)
	findings := unmet(rulings)
	shown := findings[:min(len(findings), mostFindings)]
	headline, tally, more := outcome.Label+" "+outcome.Text, "", ""
	if len(findings) > 0 && findings[0].Outcome == schema.OutcomeFail {
		headline, tally = outcome.Label+" "+findings[0].claim()+".", outcome.Text
	}
	if len(findings) > len(shown) {
		more = fmt.Sprintf("These are the worst %d of %d.", len(shown), len(findings))
	}
	blocks := []Block{
		{Table: rulingsTable(shown)},
		{Text: []Cell{muted(Join(" ", tally, more, x.evidence())), {Text: AnswerOf(x).Doubts, Tone: Caution}}, Remarks: slices.Concat(x.causes(findings), Alerts(x), x.repeatStep(findings), x.acceptStep())},
	}
	var quiet []string
	if n := len(rulings) - len(findings); n > 0 {
		quiet = append(quiet, Plural(n, "limit")+" met")
	}
	if n := len(x.unchangedNames()); n > 0 {
		quiet = append(quiet, Plural(n, "benchmark")+" ran no changed code")
	}
	rest := Join("; ", "All results", Join(", and ", quiet...))
	return Review{Cell{Text: headline, Tone: outcome.Tone}, blocks, rest}
}

// evidence says what the decisions rest on.
func (x *Index) evidence() string {
	processes := x.span(func(s *schema.Summary) int { return s.Processes })
	if processes == "" {
		return ""
	}
	text := "Each side ran in " + processes + " processes"
	if layouts := x.span(func(s *schema.Summary) int { return s.Layouts }); layouts != "" {
		text += ", over " + layouts + " linker layouts"
	}
	return Join(" ", text+".", designLegend(x, x.where(x.Compared)))
}

// Comment is a gated report as a pull request's comment. All but its Review is folded.
func Comment(x *Index, rest []Block) []Block {
	review := ReviewOf(x)
	return slices.Concat([]Block{{Heading: x.Title, Text: []Cell{{Text: review.Headline.Text, Tone: Strong}}}}, review.Blocks,
		[]Block{{Fold: review.Rest, Folded: append(rest, Block{Table: DecisionsTable(x)})}})
}

// DecisionsTable has every decision, with those that were not met first.
func DecisionsTable(x *Index) Table {
	rulings := Rulings(x)
	return rulingsTable(append(unmet(rulings), Filter(rulings, func(r Ruling) bool { return r.Outcome == schema.OutcomePass })...)).Titled("Every limit")
}
