package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// compareResults gives each series its comparison, and returns their geometric means.
func compareResults(report *schema.Report, all []*series) []schema.GeoMean {
	groups := groupsOf(report)
	means := geoMeans{terms: map[schema.GeoMean][]estimate{}}
	var tested []*schema.Comparison
	ways := map[*schema.Comparison]float64{}
	for _, results := range casesOf(report, all) {
		firstOfRuntime, firstOfGroup := map[string]*series{}, map[string]*series{}
		for _, own := range slices.Backward(results.measured) {
			firstOfRuntime[own.Runtime], firstOfGroup[groups.of[own.Runtime]] = own, own
		}
		for _, own := range results.measured {
			regular := groups.baselines[groups.of[own.Runtime]]
			base := firstOfRuntime[regular]
			if groups.across != schema.AcrossRevision && !results.tried[regular] {
				base = firstOfGroup[groups.of[own.Runtime]]
			}
			if base == own {
				own.comparison = &schema.Comparison{Baseline: nameOf(own.Result, report), Ratio: 1, Verdict: schema.VerdictBaseline}
				continue
			}
			if base == nil || !own.dividable() || !base.dividable() {
				continue
			}
			logRatio := compareTwo(own, base, nameOf(base.Result, report))
			if own.comparison.P != nil {
				tested, ways[own.comparison] = append(tested, own.comparison), logRatio.value
			}
			if own.comparison.Baseline == regular && own.comparison.Withheld == "" && groups.labels[regular].Threads == groups.labels[own.Runtime].Threads {
				means.include(own, logRatio)
			}
		}
	}
	giveVerdicts(tested, ways, report.Settings)
	return means.list()
}

// caseResults are the results of one benchmark with one combination of params.
type caseResults struct {
	results  []*schema.Result
	measured []*series
	// tried holds the runtimes that were not skipped.
	tried map[string]bool
}

// casesOf takes a series, or nil, for each result.
func casesOf(report *schema.Report, all []*series) []*caseResults {
	var cases []*caseResults
	byKey := map[string]*caseResults{}
	for i := range report.Results {
		result := &report.Results[i]
		key := result.Key()
		if isVariant(result, report) {
			key = (&schema.Result{Params: result.Params}).Key()
		}
		group := byKey[key]
		if group == nil {
			group = &caseResults{tried: map[string]bool{}}
			byKey[key], cases = group, append(cases, group)
		}
		group.results, group.tried[result.Runtime] = append(group.results, result), result.Status != schema.StatusSkipped
		if all[i] != nil {
			group.measured = append(group.measured, all[i])
		}
	}
	return cases
}

// isVariant is true of a benchmark that is compared with other benchmarks.
func isVariant(result *schema.Result, report *schema.Report) bool {
	return report.Across == schema.AcrossVariant && result.Variant != ""
}

func nameOf(baseline *schema.Result, report *schema.Report) string {
	if isVariant(baseline, report) {
		return baseline.Variant
	}
	return baseline.Runtime
}

// compareTwo sets own's comparison, and returns what it adds to a geometric mean.
func compareTwo(own, base *series, baseName string) estimate {
	ratio, logRatio := divide(own, base)
	comparison := &schema.Comparison{
		Baseline: baseName, Ratio: ratio, Design: sharedDesign(own.Design, base.Design),
		Basis: schema.OverSamples, Verdict: schema.VerdictUnclear, Withheld: doubtOver(own, base),
	}
	own.comparison = comparison
	if own.measure == schema.MeasureTime {
		comparison.Metrics = compareOwnMetrics(own.Result, base.Result)
	}
	if ratio > 0 {
		comparison.Interval = logRatio.bounds(math.Exp)
	}
	if !several(own, base) {
		return estimate{value: logRatio.value}
	}
	if comparison.Basis = schema.BetweenProcesses; comparison.Withheld == "" {
		comparison.P = finite(logRatio.pValue())
	}
	return logRatio
}

func several(own, base *series) bool { return len(own.values) > 1 && len(base.values) > 1 }

// divide gives a ratio and the estimate of its logarithm. If just one side is nothing,
// the ratio is 0 and the estimate is of the other side's distance from it.
func divide(own, base *series) (float64, estimate) {
	switch {
	case own.nothing() && base.nothing():
		return 1, estimate{freedom: min(own.mean.freedom, base.mean.freedom)}
	case own.nothing():
		return 0, estimate{-base.mean.value, base.mean.variance, base.mean.freedom}
	case base.nothing():
		return 0, own.mean
	}
	ratio := own.mean.value / base.mean.value
	relative := func(e estimate) estimate { return estimate{0, e.variance / e.value / e.value, e.freedom} }
	logRatio := add(relative(own.mean), relative(base.mean))

	paired := sharedDesign(own.Design, base.Design) != schema.DesignImported && own.ofLaunches == base.ofLaunches
	if mine, theirs := together(own, base); paired && len(mine) > 1 {
		ownMean := tallyOf(mine).mean().value
		if len(mine) < max(len(own.values), len(base.values)) {
			ratio = ownMean / tallyOf(theirs).mean().value
		}
		// What is left of each value once its partner's, scaled by the ratio, is taken off.
		residuals := tallyOf(mine)
		for i, partner := range theirs {
			residuals[i].value = (residuals[i].value - ratio*partner) / ownMean
		}
		logRatio = residuals.mean()
	}
	logRatio.value = withoutDust(math.Log(ratio))
	return ratio, logRatio
}

// withoutDust takes a logarithm that rounding alone explains for 0.
func withoutDust(logarithm float64) float64 {
	if -1e-12 < logarithm && logarithm < 1e-12 {
		return 0
	}
	return logarithm
}

// together lists the values that shared a set, unless one side's are all zero.
func together(own, base *series) (mine, theirs []float64) {
	waiting := map[int][]float64{}
	for i, set := range base.sets {
		waiting[set] = append(waiting[set], base.values[i])
	}
	for i, set := range own.sets {
		if partners := waiting[set]; len(partners) > 0 {
			mine, theirs, waiting[set] = append(mine, own.values[i]), append(theirs, partners[0]), partners[1:]
		}
	}
	if len(mine) == 0 || slices.Max(mine) == 0 || slices.Max(theirs) == 0 {
		return nil, nil
	}
	return mine, theirs
}

// doubtOver names the first warning that takes a ratio's verdict away.
func doubtOver(own, base *series) string {
	for i, code := range doubtCodes {
		if mine, theirs := own.doubts[code], base.doubts[code]; mine != theirs || mine && i < doubtsOfBoth {
			return code
		}
	}
	return ""
}

func sharedDesign(a, b schema.Design) schema.Design {
	controlled := func(d schema.Design) bool { return d == schema.DesignPaired || d == schema.DesignInterleaved }
	switch {
	case !controlled(a) || !controlled(b):
		return schema.DesignImported
	case a == b:
		return a
	default:
		return schema.DesignInterleaved
	}
}

// giveVerdicts applies the report's correction over all its comparisons. The sign of a way tells faster from slower.
func giveVerdicts(tested []*schema.Comparison, ways map[*schema.Comparison]float64, settings schema.Settings) {
	p := make([]float64, len(tested))
	for i, comparison := range tested {
		p[i] = *comparison.P
	}
	holm, adjusted := adjust(p, schema.CorrectionHolm), adjust(p, settings.Correction)
	for i, comparison := range tested {
		if comparison.HolmP = finite(holm[i]); settings.Correction != "" {
			comparison.AdjustedP = finite(adjusted[i])
		}
		comparison.Verdict = judge(comparison.Interval, ways[comparison], adjusted[i], settings)
	}
}

func adjust(p []float64, correction schema.Correction) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	adjusted, count := make([]float64, len(p)), float64(len(p))
	if correction == schema.CorrectionBH {
		lowest := 1.0
		for i := len(p) - 1; i >= 0; i-- {
			lowest = min(lowest, p[order[i]]/(float64(i+1)/count))
			adjusted[order[i]] = lowest
		}
		return adjusted
	}
	highest := 0.0
	for passed, i := range order {
		highest = min(1, max(highest, p[i]*(count-float64(passed))))
		adjusted[i] = highest
	}
	return adjusted
}

func judge(interval *schema.Interval, way, adjustedP float64, settings schema.Settings) schema.Verdict {
	switch margin := settings.MarginPct / 100; {
	case interval != nil && 1-margin <= interval.Low && interval.High <= 1+margin:
		return schema.VerdictSame
	case adjustedP < errorRate && way < 0:
		return schema.VerdictFaster
	case adjustedP < errorRate:
		return schema.VerdictSlower
	}
	return schema.VerdictUnclear
}

// geoMeans gathers log ratios under the group, runtime and baseline of their mean.
type geoMeans struct {
	ofGroups, overall []schema.GeoMean
	terms             map[schema.GeoMean][]estimate
}

func (g *geoMeans) include(result *series, logRatio estimate) {
	if result.comparison.Ratio == 0 {
		logRatio.value = math.NaN() // One missing ratio leaves no mean.
	}
	for _, group := range slices.Compact([]string{result.Group, ""}) {
		mean := schema.GeoMean{Group: group, Runtime: result.Runtime, Baseline: result.comparison.Baseline}
		switch {
		case g.terms[mean] != nil:
		case group == "":
			g.overall = append(g.overall, mean)
		default:
			g.ofGroups = append(g.ofGroups, mean)
		}
		g.terms[mean] = append(g.terms[mean], logRatio)
	}
}

func (g *geoMeans) list() []schema.GeoMean {
	means := slices.Concat(g.ofGroups, g.overall)
	for i, mean := range means {
		terms := g.terms[mean]
		product := add(terms...)
		root := func(logarithm float64) float64 { return math.Exp(logarithm / float64(len(terms))) }
		means[i].Benchmarks, means[i].Ratio, means[i].Interval = len(terms), root(product.value), product.bounds(root)
	}
	return slices.DeleteFunc(means, func(mean schema.GeoMean) bool { return math.IsNaN(mean.Ratio) })
}
