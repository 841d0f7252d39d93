package document

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// Legend says what the ratios are relative to and how they were obtained.
func Legend(x *Index) string {
	ratios := x.where(x.Compared)
	text := Join(" ", RatioLegend(x), x.Wording.legend, intervalLegend(x), layoutLegend(x), verdictLegend(x, ratios), sharedSetsLegend(x, ratios), designLegend(x, ratios),
		serviceLegend(x), boxLegend(x))
	if len(x.Loads) > 0 {
		return Join(" ", text, loadLegend)
	}
	return text
}

// RatioLegend says what the differences are of, and against whom.
func RatioLegend(x *Index) string {
	ratios := x.where(x.Compared)
	switch {
	case len(ratios) == 0:
		return ""
	case x.onlyServices() && !x.IsChange():
		return "A difference is against " + x.describeBaselines(ratios) + "."
	case x.onlyServices():
		return "A difference is new against old."
	case x.IsChange():
		return "A change is in " + x.Wording.Noun + ", new against old, and a percentage is of the old."
	}
	return "A difference is in " + x.Wording.Noun + ", against " + x.describeBaselines(ratios) + ", and a percentage is of the baseline's."
}

func intervalLegend(x *Index) string {
	has := map[schema.Basis]bool{}
	for _, r := range x.where(x.HasFigure) {
		if FigureOf(r, x.Metric).Interval != nil {
			has[schema.BetweenProcesses] = has[schema.BetweenProcesses] || !x.Wording.IsTime()
			has[r.Summary.Basis] = has[r.Summary.Basis] || x.Wording.IsTime()
		}
	}
	switch between, over := has[schema.BetweenProcesses], has[schema.OverSamples]; {
	case between && over:
		return "Intervals (±) are 95%, between processes, or over samples where there was only one."
	case between:
		return "Intervals (±) are 95%, between processes."
	case over:
		return "Intervals (±) are 95%, over the samples of one process."
	}
	return ""
}

// layoutLegend says over how many arrangements of the code the intervals were taken.
func layoutLegend(x *Index) string {
	layouts := x.span(func(s *schema.Summary) int { return s.Layouts })
	if layouts == "" {
		return ""
	}
	if laidOut := x.where(func(r *schema.Result) bool { return Timed(r) && r.Summary.Layouts > 1 }); len(laidOut) < len(x.where(Timed)) {
		return "Those of " + abridge(lists.Distinct(Map(laidOut, func(r *schema.Result) string { return r.Runtime })), mostNamed) + " allow for where the linker puts the code, over " + layouts + " layouts."
	}
	return "They allow for where the linker puts the code, over " + layouts + " layouts."
}

// span is such as "5" or "5 to 12", over the summaries that have the count.
func (x *Index) span(of func(*schema.Summary) int) string {
	counts := Filter(Map(x.where(Timed), func(r *schema.Result) int { return of(r.Summary) }), func(n int) bool { return n > 1 })
	if len(counts) == 0 {
		return ""
	}
	return Join(" to ", lists.Distinct(Map([]int{slices.Min(counts), slices.Max(counts)}, strconv.Itoa))...)
}

// verdictLegend stands in for a note on each row whose word and interval may seem to disagree.
func verdictLegend(x *Index, ratios []*schema.Result) string {
	var same, unclear, chance string
	for _, r := range ratios {
		switch d := x.DifferenceOf(r); {
		case d.Verdict == schema.VerdictSame:
			same = "Same means within " + count(x.Settings.MarginPct) + "%."
		case d.Verdict != schema.VerdictUnclear:
		case x.Metric.AtStartup() && r.Launches == nil:
			unclear = "These are only the launches of the timed processes. To decide what is unclear, run with --metric " + string(x.Metric) + "."
		case d.Why == withheldBriefs[schema.WithheldByChance]:
			chance = "Verdicts allow for the number of comparisons, so they are stricter than the intervals."
			fallthrough
		case x.Comparison(r).Basis == schema.BetweenProcesses:
			unclear = cmp.Or(unclear, "A row that is unclear needs more processes or a slower preset.")
		}
	}
	return Join(" ", same, unclear, chance)
}

// sharedSetsLegend explains ratios that are not quite those of the times beside them.
func sharedSetsLegend(x *Index, ratios []*schema.Result) string {
	for _, r := range ratios {
		c := x.Comparison(r)
		own, baseline := FigureOf(r, x.Metric), FigureOf(x.byKey[r.Key()].On(c.Baseline), x.Metric)
		if baseline != nil && c.Ratio != 1 && math.Abs(c.Ratio*baseline.Value/own.Value-1) > 0.01 {
			return "A difference uses only the processes that ran together, so it can part from the figures beside it."
		}
	}
	return ""
}

func spansOne(interval *schema.Interval) bool { return interval.Low <= 1 && interval.High >= 1 }

var designNotes = map[schema.Design]string{
	schema.DesignInterleaved: "interleaved, not paired: processes ran one after another, so less of the machine's noise cancels.",
	schema.DesignImported:    "imported, not paired: the sides ran at different times, so a drift of the machine reads as a difference.",
}

func designLegend(x *Index, ratios []*schema.Result) (legend string) {
	for _, alike := range GroupBy(ratios, func(r *schema.Result) string { return string(x.Comparison(r).Design) }) {
		if note := designNotes[x.Comparison(alike[0]).Design]; note != "" && len(alike) == len(ratios) {
			return "The design is " + note
		} else if note != "" {
			legend = Join(" ", legend, "For "+abridge(Map(alike, contenderName), 3)+" the design is "+note)
		}
	}
	return legend
}
