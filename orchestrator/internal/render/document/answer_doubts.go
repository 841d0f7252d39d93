package document

import (
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/doubt"
	"github.com/orchestrate/orchestrate/schema"
)

// doubtOf gives the reason, in a few words, not to use a result's figure, or else to use it with care.
func (x *Index) doubtOf(r *schema.Result) (grave, slight string) {
	// Start-up is over before any of these faults begins.
	if FigureOf(r, x.Metric) == nil || x.Metric.AtStartup() {
		return "", ""
	}
	for _, w := range r.Warnings {
		switch kind := doubt.In(r, w.Code); {
		case kind.Severity == doubt.Unusable && (w.Code != doubt.ResultChanged || !x.isCounter(r)):
			return kind.Brief, ""
		case kind.Severity == doubt.Shaky && slight == "" && x.Wording.IsTime():
			slight = kind.Brief
		}
	}
	return "", slight
}

// Caution is a sentence for a result that the answer's doubts name, and else empty.
func (x *Index) Caution(r *schema.Result) string {
	if grave, slight := x.doubtOf(r); grave != "" {
		return "Do not trust this number."
	} else if slight != "" {
		return "Use this number with care."
	}
	return ""
}

func distrusted(x *Index) string {
	var grave, slight Ordered[string]
	for r := range x.Contenders {
		reason, lesser := x.doubtOf(r)
		if x.Labels.IsEarlier(r.Runtime) && slices.ContainsFunc(x.byKey[r.Key()].Results, func(today *schema.Result) bool {
			own, ownLesser := x.doubtOf(today)
			return x.Labels.Earlier(today.Runtime) == r.Runtime && own == reason && ownLesser == lesser
		}) {
			continue // Today's side names it for both.
		}
		if reason != "" {
			grave.Add(reason, x.Subject(r))
		} else if lesser != "" {
			slight.Add(lesser, x.Subject(r))
		}
	}
	text := Join(" ", listed("Do not trust ", grave), listed("Use with care: ", slight))
	for _, warning := range x.Warnings {
		if x.IsChange() && doubt.Of(warning.Code).Severity == doubt.UnlikeSides {
			text = Join(" ", text, sentence(warning.Message))
		}
	}
	return text
}

func missing(x *Index) string {
	var byReason Ordered[string]
	for r := range x.Contenders {
		switch {
		case unchanged(r):
		case r.Status == schema.StatusSkipped && strings.HasPrefix(r.Reason, "removed "):
			byReason.Add("removed", x.Subject(r))
		case r.Status != schema.StatusOK:
			byReason.Add(string(r.Status), x.Subject(r))
		case Timed(r) && FigureOf(r, x.Metric) == nil:
			byReason.Add("not recorded", x.Subject(r))
		}
	}
	return listed("There is no "+x.Wording.Noun+" for ", byReason)
}

func listed(opening string, byReason Ordered[string]) string {
	if len(byReason.Keys) == 0 {
		return ""
	}
	return opening + Join("; ", Map(byReason.Keys, func(reason string) string {
		return abridge(byReason.Values[reason], mostNamed) + " (" + reason + ")"
	})...) + "."
}
