package document

import (
	"fmt"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/doubt"
	"github.com/orchestrate/orchestrate/schema"
)

// doubtOf gives the reason, in a few words, not to use a result's figure, or else to use it with care.
func (x *Index) doubtOf(r *schema.Result, counters map[string]bool) (grave, slight string) {
	// Start-up is over before any of these faults begins.
	if FigureOf(r, x.Metric) == nil || x.Metric.AtStartup() {
		return "", ""
	}
	for _, w := range r.Warnings {
		switch kind := doubt.In(r, w.Code); {
		case kind.Severity == doubt.Unusable && (w.Code != doubt.ResultChanged || !counters[r.Key()]):
			return kind.Brief, ""
		case kind.Severity == doubt.Shaky && slight == "" && x.Wording.IsTime():
			slight = kind.Brief
		}
	}
	return "", slight
}

// Cautions has a sentence for each result that the answer's doubts name.
func Cautions(x *Index) map[*schema.Result]string {
	found, counters := map[*schema.Result]string{}, countersIn(x)
	for r := range x.Contenders {
		if grave, slight := x.doubtOf(r, counters); grave != "" {
			found[r] = "Do not trust this number."
		} else if slight != "" {
			found[r] = "Use this number with care."
		}
	}
	return found
}

func distrusted(x *Index) string {
	var grave, slight Ordered[string]
	counters := countersIn(x)
	for r := range x.Contenders {
		if reason, lesser := x.doubtOf(r, counters); reason != "" {
			grave.Add(reason, x.subject(r))
		} else if lesser != "" {
			slight.Add(lesser, x.subject(r))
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
		case r.Status != schema.StatusOK:
			byReason.Add(string(r.Status), x.subject(r))
		case Timed(r) && FigureOf(r, x.Metric) == nil:
			byReason.Add("not recorded", x.subject(r))
		}
	}
	return listed("There is no "+x.Wording.Noun+" for ", byReason)
}

func listed(opening string, byReason Ordered[string]) string {
	if len(byReason.Keys) == 0 {
		return ""
	}
	parts := make([]string, len(byReason.Keys))
	for i, reason := range byReason.Keys {
		parts[i] = fmt.Sprintf("%s (%s)", abridge(byReason.Values[reason], mostNamed), reason)
	}
	return opening + Join("; ", parts...) + "."
}
