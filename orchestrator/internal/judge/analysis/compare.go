package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// compareAll reads one measure from every result, and compares each with its baseline.
func compareAll(cases [][]*schema.Result, measure schema.Measure, table *labels.Table, settings schema.Settings) ([]*reading, []schema.GeoMean) {
	var all, compared []*reading
	for _, results := range cases {
		readings := readingsOf(results, measure)
		all, compared = append(all, readings...), append(compared, compareCase(results, readings, table)...)
	}
	decide(compared, settings)
	return all, geometricMeans(compared, table)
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
	r.contrast = r.against(baseline)
	r.comparison = &schema.Comparison{
		Baseline: name, Ratio: r.contrast.ratio, Interval: r.contrast.interval(),
		Design: weaker(r.Design, baseline.Design), Basis: schema.OverSamples, Withheld: withheld(r, baseline),
	}
	if r.measure == schema.MeasureTime {
		r.comparison.Metrics = r.compareMetrics(baseline)
	}
	if r.contrast.repeated {
		r.comparison.Basis = schema.BetweenProcesses
		if r.comparison.Withheld == "" {
			r.comparison.P = known(r.contrast.P())
		}
	}
}

// contrast is what two readings say of each other.
type contrast struct {
	// Estimate is of the ratio's logarithm. Where only one side is zero there is no
	// ratio, and it is of the difference.
	stats.Estimate
	ratio float64
	// repeated is true if both sides have several processes.
	repeated bool
}

// roundingError is a log ratio that only arithmetic made. Without any spread it would pass a test.
const roundingError = 1e-12

func (r *reading) against(other *reading) contrast {
	c := contrast{repeated: len(r.values) > 1 && len(other.values) > 1}
	switch {
	case r.isZero() && other.isZero():
		c.ratio, c.DF = 1, min(r.mean.DF, other.mean.DF)
	case r.isZero():
		c.Estimate = other.mean
		c.Value = -c.Value
	case other.isZero():
		c.Estimate = r.mean
	default:
		c.Estimate, c.ratio = stats.LogRatio(r.mean, other.mean), r.mean.Value/other.mean.Value
		if own, others := r.inSharedSets(other); len(own) > 1 {
			c.Estimate = stats.PairedLogRatio(own, others)
			if !slices.Equal(r.sets, other.sets) {
				c.ratio = math.Exp(c.Value)
			}
		}
		if math.Abs(c.Value) < roundingError {
			c.Value = 0
		}
	}
	return c
}

func (c contrast) interval() *schema.Interval {
	if c.ratio == 0 {
		return nil
	}
	return ratioInterval(c.Estimate)
}

// term is what a contrast adds to a geometric mean, whose interval is only ever between processes.
func (c contrast) term() stats.Estimate {
	if !c.repeated {
		return stats.Estimate{Value: c.Value}
	}
	return c.Estimate
}

// inSharedSets pairs the values that were measured together. Sets rise.
func (r *reading) inSharedSets(other *reading) (own, others []float64) {
	if weaker(r.Design, other.Design) == schema.DesignImported || r.launched != other.launched {
		return nil, nil
	}
	for i, j := 0, 0; i < len(r.sets) && j < len(other.sets); {
		order := cmp.Compare(r.sets[i], other.sets[j])
		if order == 0 {
			own, others = append(own, r.values[i]), append(others, other.values[j])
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

// geometricMeans covers each group, then all benchmarks. Only ratios to a runtime's
// regular baseline count, and only if that has as many threads.
func geometricMeans(compared []*reading, table *labels.Table) []schema.GeoMean {
	type scope struct{ group, runtime string }
	var grouped, overall []scope
	terms := map[scope][]contrast{}
	for _, r := range compared {
		baseline := table.Baseline(r.Runtime)
		if r.comparison.Baseline != baseline || r.comparison.Withheld != "" || table.Labels(baseline).Threads != table.Labels(r.Runtime).Threads {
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
		if mean, exists := meanLogRatio(terms[s]); exists {
			means = append(means, schema.GeoMean{
				Group: s.group, Runtime: s.runtime, Baseline: table.Baseline(s.runtime),
				Benchmarks: len(terms[s]), Ratio: math.Exp(mean.Value), Interval: ratioInterval(mean),
			})
		}
	}
	return means
}

// meanLogRatio does not exist if a ratio does not: leaving out a benchmark on which
// one side allocates nothing would hide its best result.
func meanLogRatio(contrasts []contrast) (mean stats.Estimate, exists bool) {
	terms := make([]stats.Estimate, len(contrasts))
	for i, c := range contrasts {
		if c.ratio == 0 {
			return stats.Estimate{}, false
		}
		terms[i] = c.term()
	}
	if mean = stats.Average(terms); math.Abs(mean.Value) < roundingError {
		mean.Value = 0
	}
	return mean, true
}
