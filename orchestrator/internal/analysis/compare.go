package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// compareCase gives each contender its ratio, and returns those that await a verdict.
func compareCase(results []*schema.Result, contenders []*contender, table *labels.Table) []*contender {
	baselines := baselinesIn(results, contenders, table)
	var compared []*contender
	for _, c := range contenders {
		switch baseline := baselines[table.Peers(c.Runtime)]; {
		case baseline == c:
			c.Comparison = &schema.Comparison{Baseline: table.Name(c.Result), Ratio: 1, Verdict: schema.VerdictBaseline}
		case baseline != nil && baseline.time.Value > 0 && c.time.Value > 0:
			c.compareWith(baseline, table.Name(baseline.Result))
			compared = append(compared, c)
		}
	}
	return compared
}

// baselinesIn picks one for each group of a case. Where the regular baseline does
// not implement the benchmark, the others still compare. Where it failed, they do not.
func baselinesIn(results []*schema.Result, contenders []*contender, table *labels.Table) map[labels.Peers]*contender {
	tried := map[string]bool{}
	for _, result := range results {
		tried[result.Runtime] = result.Status != schema.StatusSkipped
	}
	baselines := map[labels.Peers]*contender{}
	for _, c := range contenders {
		group, regular := table.Peers(c.Runtime), table.Baseline(c.Runtime)
		if baselines[group] == nil && (c.Runtime == regular || !tried[regular] && table.MayStandIn()) {
			baselines[group] = c
		}
	}
	return baselines
}

func (c *contender) compareWith(baseline *contender, name string) {
	comparison := &schema.Comparison{
		Baseline: name,
		Ratio:    c.time.Value / baseline.time.Value,
		Design:   weaker(c.Design, baseline.Design),
		Basis:    schema.OverSamples,
		Withheld: withheld(c, baseline),
		Metrics:  c.compareMetrics(baseline),
	}
	c.logRatio = stats.LogRatio(c.time, baseline.time)
	if len(c.Processes) > 1 && len(baseline.Processes) > 1 {
		comparison.Basis = schema.BetweenProcesses
		if own, other := c.inSharedSets(baseline); comparison.Design != schema.DesignImported && len(own) > 1 {
			c.logRatio = stats.PairedLogRatio(own, other)
			if !c.sharesSets(baseline) {
				comparison.Ratio = math.Exp(c.logRatio.Value)
			}
		}
	}
	comparison.Interval = ratioInterval(c.logRatio)
	if comparison.Interval != nil && comparison.Basis == schema.BetweenProcesses && comparison.Withheld == "" {
		comparison.P = known(c.logRatio.P())
	}
	c.Comparison = comparison
}

// inSharedSets pairs the times of the processes that were measured together. Sets rise.
func (c *contender) inSharedSets(other *contender) (own, others []float64) {
	for i, j := 0, 0; i < len(c.Processes) && j < len(other.Processes); {
		order := cmp.Compare(c.Processes[i].Set, other.Processes[j].Set)
		if order == 0 {
			own, others = append(own, c.Summary.ProcessTimesNs[i]), append(others, other.Summary.ProcessTimesNs[j])
		}
		if order <= 0 {
			i++
		}
		if order >= 0 {
			j++
		}
	}
	if !(slices.Max(append(own, 0)) > 0 && slices.Max(append(others, 0)) > 0) {
		return nil, nil
	}
	return own, others
}

func (c *contender) sharesSets(other *contender) bool {
	return slices.EqualFunc(c.Processes, other.Processes, func(a, b schema.Process) bool { return a.Set == b.Set })
}

func weaker(a, b schema.Design) schema.Design {
	strongestFirst := []schema.Design{schema.DesignPaired, schema.DesignInterleaved}
	if !slices.Contains(strongestFirst, a) || !slices.Contains(strongestFirst, b) {
		return schema.DesignImported
	}
	return strongestFirst[max(slices.Index(strongestFirst, a), slices.Index(strongestFirst, b))]
}

func ratioInterval(logRatio stats.Estimate) *schema.Interval {
	if !logRatio.HasSpread() {
		return nil
	}
	half := logRatio.HalfWidth()
	return &schema.Interval{Low: math.Exp(logRatio.Value - half), High: math.Exp(logRatio.Value + half)}
}

// geometricMeans covers each group, then all benchmarks. Only ratios to a
// runtime's regular baseline count. A mean has an interval only if each of its
// ratios rests on several processes.
func geometricMeans(compared []*contender, table *labels.Table) []schema.GeoMean {
	type scope struct{ group, runtime string }
	var grouped, overall []scope
	terms := map[scope][]stats.Estimate{}
	for _, c := range compared {
		if c.Comparison.Baseline != table.Baseline(c.Runtime) || c.Comparison.Withheld != "" {
			continue
		}
		term := c.logRatio
		if c.Comparison.Basis != schema.BetweenProcesses {
			term = stats.Estimate{Value: term.Value}
		}
		add := func(scopes *[]scope, s scope) {
			if terms[s] == nil {
				*scopes = append(*scopes, s)
			}
			terms[s] = append(terms[s], term)
		}
		if c.Group != "" {
			add(&grouped, scope{c.Group, c.Runtime})
		}
		add(&overall, scope{"", c.Runtime})
	}
	var means []schema.GeoMean
	for _, s := range slices.Concat(grouped, overall) {
		mean := stats.Average(terms[s])
		means = append(means, schema.GeoMean{
			Group: s.group, Runtime: s.runtime, Baseline: table.Baseline(s.runtime),
			Benchmarks: len(terms[s]), Ratio: math.Exp(mean.Value), Interval: ratioInterval(mean),
		})
	}
	return means
}
