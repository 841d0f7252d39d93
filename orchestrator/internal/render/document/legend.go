package document

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// Legend says what the ratios are relative to and how they were obtained.
func Legend(x *Index) string {
	ratios := x.where(Compared)
	text := Join(" ", RatioLegend(x), x.Wording.legend, intervalLegend(x), unclearLegend(x, ratios), correctionLegend(ratios), sharedSetsLegend(x, ratios), designLegend(ratios), serviceLegend(x), boxLegend(x))
	if len(x.Loads) > 0 {
		return Join(" ", text, loadLegend)
	}
	return text
}

// RatioLegend says what the differences are of, and against whom.
func RatioLegend(x *Index) string {
	ratios := x.where(Compared)
	switch {
	case len(ratios) == 0:
		return ""
	case x.onlyServices() && !x.IsChange():
		return "A difference is against " + x.describeBaselines(ratios) + "."
	case x.onlyServices():
		return "A difference is new against old."
	case x.IsChange():
		return "A change is in " + x.Wording.Noun + ", new against old."
	}
	return "A difference is in " + x.Wording.Noun + ", against " + x.describeBaselines(ratios) + "."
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

// unclearLegend stands in for a note on each row that has no verdict.
func unclearLegend(x *Index, ratios []*schema.Result) string {
	if x.Metric.AtStartup() && slices.ContainsFunc(ratios, func(r *schema.Result) bool { return r.Comparison.Verdict == schema.VerdictUnclear && r.Launches == nil }) {
		return "These are only the launches of the timed processes. To decide what is unclear, run with --metric " + string(x.Metric) + "."
	}
	if !slices.ContainsFunc(ratios, func(r *schema.Result) bool {
		return r.Comparison.Verdict == schema.VerdictUnclear && r.Comparison.Basis == schema.BetweenProcesses
	}) {
		return ""
	}
	return "A row that is unclear, or only within some percent, needs more processes or a slower preset."
}

// correctionLegend explains what would otherwise look like a contradiction.
func correctionLegend(ratios []*schema.Result) string {
	for _, r := range ratios {
		if c := r.Comparison; c.Verdict == schema.VerdictUnclear && c.HolmP != nil && c.Interval != nil && !spansOne(c.Interval) {
			return "Verdicts allow for the number of comparisons, so they are stricter than the intervals."
		}
	}
	return ""
}

// sharedSetsLegend explains ratios that are not quite those of the times beside them.
func sharedSetsLegend(x *Index, ratios []*schema.Result) string {
	for _, r := range ratios {
		own, baseline := FigureOf(r, x.Metric), FigureOf(x.byKey[r.Key()].On(r.Comparison.Baseline), x.Metric)
		if baseline != nil && r.Comparison.Ratio != 1 && math.Abs(r.Comparison.Ratio*baseline.Value/own.Value-1) > 0.02 {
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

func designLegend(ratios []*schema.Result) string {
	var designs Ordered[string]
	for _, r := range ratios {
		designs.Add(string(r.Comparison.Design), contenderName(r))
	}
	legend := ""
	for _, design := range designs.Keys {
		note, names := designNotes[schema.Design(design)], designs.Values[design]
		switch {
		case note == "":
		case len(names) == len(ratios):
			legend = "The design is " + note
		default:
			legend = Join(" ", legend, "For "+abridge(names, 3)+" the design is "+note)
		}
	}
	return legend
}
