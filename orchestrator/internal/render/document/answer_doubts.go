package document

import (
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/doubt"
	"github.com/orchestrate/orchestrate/schema"
)

// doubtOf gives, in a few words, the first warning of one severity that bears on a result's figure.
func (x *Index) doubtOf(r *schema.Result, severity doubt.Severity) string {
	for _, w := range r.Warnings {
		// Start-up is over before any of these faults begins.
		if kind := doubt.In(r, w.Code); kind.Severity == severity && x.HasFigure(r) && !x.Metric.AtStartup() && (w.Code != doubt.ResultChanged || !x.isCounter(r)) {
			return kind.Brief
		}
	}
	return ""
}

// grave is the reason not to use a figure, and slight the reason to use a time with care.
func (x *Index) grave(r *schema.Result) string { return x.doubtOf(r, doubt.Unusable) }

func (x *Index) slight(r *schema.Result) string {
	if x.grave(r) != "" || !x.Wording.IsTime() {
		return ""
	}
	return x.doubtOf(r, doubt.Shaky)
}

// Caution is a sentence for a result that the answer's doubts name, and else empty.
func (x *Index) Caution(r *schema.Result) string {
	if x.grave(r) != "" {
		return "Do not trust this number."
	} else if x.slight(r) != "" {
		return "Use this number with care."
	}
	return ""
}

func distrusted(x *Index) string {
	text := Join(" ", x.listedBy("Do not trust ", x.grave), x.listedBy("Use with care: ", x.slight))
	for _, warning := range x.Warnings {
		if x.IsChange() && doubt.Of(warning.Code).Severity == doubt.UnlikeSides {
			text = Join(" ", text, sentence(warning.Message))
		}
	}
	return text
}

func missing(x *Index) string {
	return x.listedBy("There is no "+x.Wording.Noun+" for ", func(r *schema.Result) string {
		switch {
		case unchanged(r):
			return ""
		case r.Status == schema.StatusSkipped && strings.HasPrefix(r.Reason, "removed "):
			return "removed"
		case Timed(r) && !x.HasFigure(r):
			return "not recorded"
		}
		return statusCell(r).Text
	})
}

// listedBy names the contenders that have a reason. Today's side of a change stands for both where they have the same.
func (x *Index) listedBy(opening string, reason func(*schema.Result) string) string {
	named := x.where(func(r *schema.Result) bool {
		return reason(r) != "" && !slices.ContainsFunc(x.byKey[r.Key()].Results, func(today *schema.Result) bool {
			return x.Labels.Earlier(today.Runtime) == r.Runtime && reason(today) == reason(r)
		})
	})
	if len(named) == 0 {
		return ""
	}
	return opening + Join("; ", Map(GroupBy(named, reason), func(alike []*schema.Result) string {
		return abridge(Map(alike, x.Subject), mostNamed) + inBrackets(reason(alike[0]))
	})...) + "."
}
