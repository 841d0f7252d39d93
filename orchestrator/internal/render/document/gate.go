package document

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

var outcomeTones = map[schema.Outcome]Tone{schema.OutcomePass: Good, schema.OutcomeFail: Bad, schema.OutcomeInconclusive: Caution}

func gateTable(gate *schema.Gate) Table {
	t := NewTable("", 2, "benchmark", "runtime", "metric", ">limit", ">measured", "95% interval", ">margin", "outcome")
	for _, d := range gate.Decisions {
		format, bounds := unitFormat(d.Unit), ""
		switch {
		case d.Interval == nil:
		case d.Unit == schema.UnitPercent:
			bounds = WordingOf(schema.MeasureTime).Range(1+d.Measured/100, &schema.Interval{Low: 1 + d.Interval.Low/100, High: 1 + d.Interval.High/100})
		default:
			bounds = "[" + format(d.Interval.Low) + ", " + format(d.Interval.High) + "]"
		}
		t.Add(d.Title(), d.Runtime, Join(" of ", string(d.Limit), string(d.Of)), format(d.Ceiling), format(d.Measured), bounds, margin(d),
			Cell{Text: string(d.Outcome), Tone: outcomeTones[d.Outcome]})
	}
	return t.Pruned()
}

func unitFormat(u schema.Unit) func(float64) string {
	switch u {
	case schema.UnitNs:
		return duration
	case schema.UnitBytes:
		return size
	default:
		return slowdown
	}
}

func slowdown(percent float64) string { return Shift(1 + percent/100) }

// margin picks its own unit, so it shows a difference that rounding hides
// between limit and measured.
func margin(d schema.Decision) string {
	switch {
	case d.Unit == schema.UnitPercent:
		return signedPercent(d.Margin, 1)
	case d.Margin < 0:
		return "-" + unitFormat(d.Unit)(-d.Margin)
	}
	return "+" + unitFormat(d.Unit)(d.Margin)
}

// gateOutcome sums the gate up in a sentence. Below it stand its errors, what is
// missing and what the figures do not show.
func gateOutcome(gate *schema.Gate) Remark {
	outcomes := map[schema.Outcome]int{}
	lines := slices.Concat(gate.Errors, gate.Missing, gate.Excused)
	var advised Ordered[string]
	for _, d := range gate.Decisions {
		if outcomes[d.Outcome]++; d.Advice != "" {
			advised.Add(d.Advice, d.Title()+" on "+d.Runtime)
		}
	}
	for _, advice := range advised.Keys {
		lines = append(lines, abridge(advised.Values[advice], 2)+": "+advice)
	}
	tally := fmt.Sprintf("%d of %s met", outcomes[schema.OutcomePass], Plural(len(gate.Decisions), "limit"))
	if n := outcomes[schema.OutcomeFail]; n > 0 {
		tally += fmt.Sprintf(", %d exceeded", n)
	}
	if n := outcomes[schema.OutcomeInconclusive]; n > 0 {
		tally += fmt.Sprintf(", %d inconclusive", n)
	}
	if n := len(gate.Missing); n > 0 {
		tally += fmt.Sprintf(", %d missing", n)
	}
	if gate.Strict {
		tally += " (strict)"
	}
	remark := Remark{Label: "Gate passed:", Text: tally + ".", Lines: lines, Tone: Good}
	switch {
	case !gate.Passed && gate.Outcome != schema.OutcomeInconclusive:
		remark.Label, remark.Tone = "Gate failed:", Bad
	case gate.Outcome == schema.OutcomeInconclusive, outcomes[schema.OutcomeInconclusive] > 0:
		remark.Label, remark.Tone = "Gate inconclusive:", Caution
	}
	return remark
}

// Gate has a gate's decisions and then its outcome. It is empty if there was no gate.
func Gate(report *schema.Report) []Block {
	if report.Gate == nil {
		return nil
	}
	outcome := gateOutcome(report.Gate)
	outcome.Lines = append(outcome.Lines, blamed(report)...)
	return []Block{{Table: gateTable(report.Gate)}, {Remarks: []Remark{outcome}}}
}
