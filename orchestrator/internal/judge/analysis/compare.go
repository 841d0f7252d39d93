package analysis

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// meeting is the results that are compared with each other, and the readings of those that have the measure.
type meeting struct {
	results  []*schema.Result
	readings []*reading
}

// compareAll sets each reading against its baseline's, and returns those that have one.
func compareAll(meetings []meeting, table *labels.Table, settings schema.Settings) []*reading {
	var compared []*reading
	for _, m := range meetings {
		compared = append(compared, compareCase(m.results, m.readings, table)...)
	}
	decide(compared, settings)
	return compared
}

// compareCase gives each reading its ratio, and returns those that await a verdict.
func compareCase(results []*schema.Result, readings []*reading, table *labels.Table) []*reading {
	baselines := baselinesIn(results, readings, table)
	var compared []*reading
	for _, r := range readings {
		switch baseline := baselines[table.Peers(r.Runtime)]; {
		case baseline == r:
			r.comparison = &schema.Comparison{Baseline: table.Name(r.Result), Ratio: 1, Verdict: schema.VerdictBaseline}
		case baseline != nil && baseline.comparable() && r.comparable():
			r.compareWith(baseline, table.Name(baseline.Result))
			compared = append(compared, r)
		}
	}
	return compared
}

// baselinesIn picks one for each group of a case. Where the regular baseline does
// not implement the benchmark, the others still compare. Where it failed, they do not.
func baselinesIn(results []*schema.Result, readings []*reading, table *labels.Table) map[labels.Peers]*reading {
	tried := map[string]bool{}
	for _, result := range results {
		tried[result.Runtime] = result.Status != schema.StatusSkipped
	}
	baselines := map[labels.Peers]*reading{}
	for _, r := range readings {
		group, regular := table.Peers(r.Runtime), table.Baseline(r.Runtime)
		if baselines[group] == nil && (r.Runtime == regular || !tried[regular] && table.MayStandIn()) {
			baselines[group] = r
		}
	}
	return baselines
}

func (r *reading) compareWith(baseline *reading, name string) {
	r.baseline, r.contrast = baseline, r.against(baseline)
	r.comparison = &schema.Comparison{
		Baseline: name, Ratio: r.contrast.Ratio, Interval: r.contrast.Interval(),
		Design: weaker(r.Design, baseline.Design), Basis: schema.OverSamples, Withheld: r.contrast.Withheld,
	}
	if r.measure == schema.MeasureTime {
		r.comparison.Metrics = r.compareMetrics(baseline)
	}
	if r.contrast.Repeated {
		r.comparison.Basis = schema.BetweenProcesses
		if r.comparison.Withheld == "" {
			r.comparison.P = known(r.contrast.P())
		}
	}
}

// geometricMeans covers each group, then all benchmarks. Only ratios to a runtime's
// regular baseline count, and only if that has as many threads.
func geometricMeans(compared []*reading, table *labels.Table, settings schema.Settings) []schema.GeoMean {
	type scope struct{ group, runtime string }
	var grouped, overall []scope
	terms := map[scope][]Contrast{}
	for _, r := range compared {
		baseline := table.Baseline(r.Runtime)
		if r.comparison.Baseline != baseline || r.contrast.Withheld != "" || table.Labels(baseline).Threads != table.Labels(r.Runtime).Threads {
			continue
		}
		add := func(scopes *[]scope, s scope) {
			if terms[s] == nil {
				*scopes = append(*scopes, s)
			}
			terms[s] = append(terms[s], r.contrast)
		}
		if r.Group != "" {
			add(&grouped, scope{r.Group, r.Runtime})
		}
		add(&overall, scope{"", r.Runtime})
	}
	var means []schema.GeoMean
	for _, s := range slices.Concat(grouped, overall) {
		if mean := meanOf(terms[s]); mean.Ratio > 0 {
			pair := judgeMean(mean, terms[s], pOf(mean), settings)
			means = append(means, schema.GeoMean{
				Group: s.group, Runtime: s.runtime, Baseline: table.Baseline(s.runtime), Benchmarks: len(terms[s]),
				Ratio: pair.Ratio, Interval: pair.Interval, Verdict: pair.Verdict, Withheld: pair.Withheld,
			})
		}
	}
	return means
}
