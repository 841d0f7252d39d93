package document

import (
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// HarnessFigure is what the harness of an imported result says of it, as in
// "BenchmarkDotNet: 3.02 ns". It is empty where that is our figure too, or ours is no time.
func (x *Index) HarnessFigure(result *schema.Result) string {
	if !x.Wording.IsTime() || !Timed(result) || len(result.Reported) == 0 {
		return ""
	}
	figures := Map(result.Reported, func(own schema.Reported) string { return strings.ReplaceAll(own.String(), " ", "\u00a0") })
	return result.Reported[0].Harness + ": " + enumerate(figures)
}

// HarnessLegend says why those figures differ from ours.
func HarnessLegend(x *Index) string {
	var reasons []string
	for _, r := range x.where(func(r *schema.Result) bool { return x.HarnessFigure(r) != "" }) {
		reasons = append(reasons, Map(r.Reported, func(own schema.Reported) string { return own.Why })...)
	}
	return Join(" ", lists.Distinct(reasons)...)
}
