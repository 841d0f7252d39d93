package validate

import (
	"math"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// gateSamples is the least number of samples that a decision may rest on.
const gateSamples = 30

// gateCheck decides a gate again, from its thresholds and recomputed results.
type gateCheck struct {
	report *schema.Report
	gate   schema.Gate
	groups groups
	// byWord indexes the thresholds by the first word of their benchmark.
	byWord  map[string][]int
	reached map[int]bool
	// benchmarks holds the names of all results, and earlier the key and labels of those of earlier code.
	benchmarks map[string]bool
	earlier    map[earlierKey]bool
	// obstructed is true once something has kept the gate from being applied in full.
	obstructed bool
	// metUnchanged is true once an unchanged result has met a limit.
	metUnchanged bool
	// slowdowns counts those that have a ceiling, and pending holds those that can be decided.
	slowdowns int
	pending   map[int]*schema.Result
}

func decideGate(report *schema.Report, gate schema.Gate) *schema.Gate {
	gate.Decisions = nil
	r := gateCheck{report: report, gate: gate, groups: groupsOf(report), byWord: map[string][]int{}, reached: map[int]bool{}, pending: map[int]*schema.Result{}}
	r.obstructed = report.Partial || len(report.Errors) > 0 || report.Shards != nil && len(report.Shards.Held) < report.Shards.Count ||
		slices.ContainsFunc(report.Warnings, func(w schema.Warning) bool { return w.Code == "not-listed" })
	r.indexResults()
	sections := map[string]bool{}
	for i, threshold := range gate.Thresholds {
		word, _, _ := strings.Cut(threshold.Benchmark, " ")
		r.byWord[word], sections[threshold.Platform] = append(r.byWord[word], i), true
	}
	for i := range report.Results {
		if result := &report.Results[i]; r.groups.labels[result.Runtime].Revision == "" {
			machine := machineOf(report, result)
			platform := machine.OS + "/" + machine.Arch
			r.obstructed = r.obstructed || result.Status != schema.StatusOK && result.Status != schema.StatusUnchanged || !sections[platform] && !sections["*"]
			r.judge(result, platform)
		}
	}
	r.decideSlowdowns()
	r.gate.Missing = r.missing()
	if len(gate.Errors) == 0 && (r.obstructed || len(r.reached) < len(gate.Thresholds) || len(r.gate.Decisions) == 0 && !r.metUnchanged) {
		r.gate.Errors = []string{"the gate cannot have been applied in full"}
	}
	r.gate.Passed = len(r.gate.Errors) == 0 && !slices.ContainsFunc(r.gate.Decisions, func(d schema.Decision) bool {
		return d.Outcome == schema.OutcomeFail || gate.Strict && d.Outcome != schema.OutcomePass
	}) && (!gate.Strict || len(r.gate.Missing) == 0)
	switch {
	case gate.Outcome == "":
	case !r.gate.Passed:
		r.gate.Outcome = schema.OutcomeFail
	case slices.ContainsFunc(r.gate.Decisions, func(d schema.Decision) bool { return d.Outcome != schema.OutcomePass }):
		r.gate.Outcome = schema.OutcomeInconclusive
	default:
		r.gate.Outcome = schema.OutcomePass
	}
	return &r.gate
}

func (r *gateCheck) judge(result *schema.Result, platform string) {
	winners, best := map[schema.Limit]int{}, map[schema.Limit][]float64{}
	var nearby []int
	for _, name := range r.namesOf(result) {
		word, _, _ := strings.Cut(name, " ")
		nearby = append(nearby, r.byWord[word]...)
	}
	for _, i := range nearby {
		threshold := r.gate.Thresholds[i]
		if rank := r.precedence(threshold, result, r.groups.labels[result.Runtime].Runtime, platform); rank != nil {
			r.reached[i] = true
			if slices.Compare(rank, best[threshold.Limit]) > 0 {
				winners[threshold.Limit], best[threshold.Limit] = i, rank
			}
		}
	}
	for _, limit := range schema.Limits() {
		i, limited := winners[limit]
		if !limited || r.gate.Thresholds[i].Ceiling == nil {
			continue
		}
		decision := schema.Decision{
			Benchmark: result.Benchmark, Params: result.Params, Runtime: result.Runtime,
			Limit: limit, Threshold: i, Unit: limit.Unit(), Ceiling: *r.gate.Thresholds[i].Ceiling,
		}
		if limit == schema.LimitSlowdown {
			if r.isAdded(result) && r.gate.Thresholds[i].Benchmark != result.Title() {
				continue
			}
			r.slowdowns++
			if result.Status == schema.StatusUnchanged {
				r.metUnchanged = true
				continue
			}
		}
		if r.wellSampled(result, limit) && r.fill(&decision, result) {
			r.gate.Decisions = append(r.gate.Decisions, decision)
		} else {
			r.obstructed = true
		}
	}
}

// precedence sorts higher for the threshold that wins. It is nil if the
// threshold does not reach the result.
func (r *gateCheck) precedence(threshold schema.Threshold, result *schema.Result, runtime, platform string) []float64 {
	if !slices.Contains([]string{"*", platform}, threshold.Platform) || !slices.Contains([]string{"", runtime, result.Runtime}, threshold.Runtime) {
		return nil
	}
	rank := []float64{0, -1, 0, 0, math.Inf(-1)}
	for _, name := range r.namesOf(result) {
		if rank[1] = paramsNamed(threshold.Benchmark, name, result.Params); rank[1] >= 0 {
			break
		}
		rank[0]--
	}
	if rank[1] < 0 {
		return nil
	}
	rank[2] = float64(2 - slices.Index([]string{result.Runtime, runtime, ""}, threshold.Runtime))
	if threshold.Platform != "*" {
		rank[3] = 1
	}
	if threshold.Ceiling != nil {
		rank[4] = -*threshold.Ceiling
	}
	return rank
}

// paramsNamed counts the params that spell selector when set after name, or is -1.
func paramsNamed(selector, name string, params schema.Params) float64 {
	rest, matches := strings.CutPrefix(selector+" ", name+" ")
	for count := 0.0; matches; count++ {
		if rest == "" {
			return count
		}
		shortest := rest
		for _, param := range params {
			if after := strings.TrimPrefix(rest, param.Name+"="+param.Text+" "); len(after) < len(shortest) {
				shortest = after
			}
		}
		rest, matches = shortest, shortest != rest
	}
	return -1
}

func (r *gateCheck) wellSampled(result *schema.Result, limit schema.Limit) bool {
	settings := r.report.Settings
	if result.Summary == nil || result.Summary.Samples < gateSamples || settings.WarmupMode == schema.ModeFixed && settings.WarmupIterations < 1 {
		return false
	}
	return !slices.ContainsFunc(result.Processes, func(p schema.Process) bool {
		steered := result.Design == schema.DesignPaired || len(p.Samples.Round) > 0
		cold := p.Warmup == nil || len(p.Warmup.Samples.ElapsedNs) == 0
		return steered && cold || limit == schema.LimitRSSGrowth && len(p.Samples.ElapsedNs) < growthWindow
	})
}

// fill completes a decision, and reports whether its figure was measured.
func (r *gateCheck) fill(decision *schema.Decision, result *schema.Result) bool {
	summary := result.Summary
	measured := map[schema.Limit]*float64{
		schema.LimitP50: &summary.P50Ns, schema.LimitP95: &summary.P95Ns,
		schema.LimitRSS: summary.RSSBytes, schema.LimitPeakRSS: summary.PeakRSSBytes, schema.LimitRSSGrowth: summary.RSSGrowthBytes, schema.LimitAllocBytes: summary.AllocBytes,
		schema.LimitReadBytes: summary.ReadBytes, schema.LimitWriteBytes: summary.WriteBytes,
	}[decision.Limit]
	if c := result.Comparison; decision.Limit == schema.LimitSlowdown && c != nil && c.Basis == schema.BetweenProcesses && r.groups.isEarlierSelf(c.Baseline, result.Runtime) {
		if measured = finite(100*c.Ratio - 100); measured != nil {
			r.pending[len(r.gate.Decisions)] = result
		}
	}
	if measured == nil {
		return false
	}
	decision.Measured, decision.Margin = *measured, decision.Ceiling-*measured
	if decision.Outcome = schema.OutcomePass; decision.Margin < 0 {
		decision.Outcome = schema.OutcomeFail
	}
	switch {
	case decision.Unit != schema.UnitNs:
	case summary.OpsPerSample == nil:
		decision.Of = schema.OfSamples
	case *summary.OpsPerSample == 1:
		decision.Of = schema.OfSingleCalls
	default:
		decision.Of = schema.OfBatchMeans
	}
	return true
}
