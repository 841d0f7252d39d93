package validate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// decideSlowdowns comes last, because the rule depends on how many there are.
func (r *gateCheck) decideSlowdowns() {
	results := map[[2]string]schema.Result{}
	for _, result := range r.report.Results {
		results[[2]string{result.Key(), result.Runtime}] = result
	}
	for i, result := range r.pending {
		decision, comparison := &r.gate.Decisions[i], result.Comparison
		old := results[[2]string{result.Key(), comparison.Baseline}]
		trusted := comparison.Withheld == "" && (r.gate.Rule == nil || old.Design == result.Design)
		bounds, mayFail := *comparison.Interval, true
		if rule := r.gate.Rule; rule != nil {
			looks := float64(rule.Looks)
			freedom := float64(min(len(result.Processes), len(old.Processes)) - 1)
			spread := math.Log(bounds.High/bounds.Low) / 2 / criticalT(errorRate, freedom)
			factor := math.Exp(spread * criticalT(errorRate/math.Cbrt(looks*looks), freedom))
			bounds = schema.Interval{Low: comparison.Ratio / factor, High: comparison.Ratio * factor}
			mayFail = tails(math.Log(comparison.Ratio)/spread, freedom)*looks*float64(r.slowdowns) < 2*rule.FalseAlarmRate
		}
		decision.Interval = &schema.Interval{Low: 100*bounds.Low - 100, High: min(100*bounds.High-100, math.MaxFloat64)}
		if !trusted || decision.Interval.High > decision.Ceiling && (decision.Interval.Low <= decision.Ceiling || !mayFail) {
			decision.Outcome = schema.OutcomeInconclusive
		}
	}
}

// missing finds the removed contenders that a ceiling reaches, and the logs without
// an end. The first release, whose gates have no outcome, did not look for them.
func (r *gateCheck) missing() []string {
	if r.gate.Outcome == "" {
		return nil
	}
	var removed, cut []string
	platform := machineOf(r.report, &schema.Result{})
	note := func(result *schema.Result) {
		if slices.ContainsFunc(r.gate.Thresholds, func(t schema.Threshold) bool {
			return t.Ceiling != nil && r.precedence(t, result, r.groups.labels[result.Runtime].Runtime, platform.OS+"/"+platform.Arch) != nil
		}) {
			removed = append(removed, fmt.Sprintf("%q on %s was removed", result.Title(), result.Runtime))
		}
	}
	present := map[[2]string]bool{}
	for _, result := range r.report.Results {
		present[[2]string{result.Key(), result.Runtime}] = true
	}
	for _, result := range r.report.Results {
		if r.groups.labels[result.Runtime].Revision == "" {
			if slices.ContainsFunc(result.Notes, func(w schema.Warning) bool { return w.Code == "cut-short" }) {
				cut = append(cut, fmt.Sprintf("the log was cut short after %q on %s", result.Title(), result.Runtime))
			}
			continue
		}
		today := strings.TrimSuffix(result.Runtime, "@"+r.groups.labels[result.Runtime].Revision)
		for _, runtime := range r.report.Runtimes {
			if r.groups.isEarlierSelf(result.Runtime, runtime.Name) {
				today = runtime.Name
			}
		}
		if !present[[2]string{result.Key(), today}] {
			note(&schema.Result{Benchmark: result.Benchmark, Params: result.Params, Runtime: today})
		}
	}
	return append(removed, cut...)
}
