package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// timed is a result that has a summary.
type timed struct {
	*schema.Result
	time estimate
}

// compareResults fills comparisons and geometric means. times go with the results.
func compareResults(report *schema.Report, times []estimate) {
	groups := groupsOf(report)
	means := geoMeans{terms: map[schema.GeoMean][]estimate{}}
	var tested []*schema.Comparison
	for _, results := range casesOf(report, times) {
		for _, own := range results.measured {
			regular := groups.baselines[groups.of[own.Runtime]]
			name := regular
			if groups.across != schema.AcrossRevision && !results.tried[regular] {
				name = results.measured[slices.IndexFunc(results.measured, func(other timed) bool { return groups.of[other.Runtime] == groups.of[own.Runtime] })].Runtime
			}
			i := slices.IndexFunc(results.measured, func(other timed) bool { return other.Runtime == name })
			if i >= 0 && results.measured[i].Result == own.Result {
				own.Comparison = &schema.Comparison{Baseline: nameOf(own.Result, report), Ratio: 1, Verdict: schema.VerdictBaseline}
				continue
			}
			if i < 0 || own.time.value <= 0 || results.measured[i].time.value <= 0 {
				continue
			}
			logRatio := compareTwo(own, results.measured[i], nameOf(results.measured[i].Result, report))
			if own.Comparison.P != nil {
				tested = append(tested, own.Comparison)
			}
			if own.Comparison.Baseline == regular && own.Comparison.Withheld == "" {
				means.include(own.Result, logRatio)
			}
		}
	}
	giveVerdicts(tested, report.Settings.Correction, report.Settings.MarginPct/100)
	report.GeoMeans = means.list()
}

// caseResults are the results of one benchmark with one combination of params.
type caseResults struct {
	measured []timed
	// tried holds the runtimes that were not skipped.
	tried map[string]bool
}

func casesOf(report *schema.Report, times []estimate) []*caseResults {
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
		group.tried[result.Runtime] = result.Status != schema.StatusSkipped
		if result.Summary != nil {
			group.measured = append(group.measured, timed{result, times[i]})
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
func compareTwo(own, base timed, baseName string) estimate {
	ratio := own.time.value / base.time.value
	comparison := &schema.Comparison{
		Baseline: baseName, Ratio: ratio, Design: sharedDesign(own.Design, base.Design),
		Basis: schema.OverSamples, Verdict: schema.VerdictUnclear, Metrics: compareOwnMetrics(own.Result, base.Result),
	}
	own.Comparison = comparison
	relative := func(e estimate) estimate { return estimate{0, e.variance / e.value / e.value, e.freedom} }
	logRatio := add(relative(own.time), relative(base.time))

	several := len(own.Processes) > 1 && len(base.Processes) > 1
	if mine, theirs := together(own, base); several && comparison.Design != schema.DesignImported && len(mine) > 1 {
		ownTime := tallyOf(mine).mean().value
		if len(mine) < max(len(own.Processes), len(base.Processes)) {
			ratio = ownTime / tallyOf(theirs).mean().value
		}
		// What is left of each time once its partner's, scaled by the ratio, is taken off.
		residuals := tallyOf(mine)
		for i, partner := range theirs {
			residuals[i].value = (residuals[i].value - ratio*partner) / ownTime
		}
		logRatio = residuals.mean()
	}
	logRatio.value = math.Log(ratio)
	comparison.Ratio, comparison.Interval, comparison.Withheld = ratio, logRatio.bounds(math.Exp), doubtOver(own, base)
	if !several {
		return estimate{value: logRatio.value}
	}
	if comparison.Basis = schema.BetweenProcesses; comparison.Withheld == "" {
		comparison.P = finite(logRatio.pValue())
	}
	return logRatio
}

// together lists the times of the processes that shared a set, unless one side's are all zero.
func together(own, base timed) (mine, theirs []float64) {
	waiting := map[int][]float64{}
	for i, process := range base.Processes {
		waiting[process.Set] = append(waiting[process.Set], base.Summary.ProcessTimesNs[i])
	}
	for i, process := range own.Processes {
		if partners := waiting[process.Set]; len(partners) > 0 {
			mine, theirs, waiting[process.Set] = append(mine, own.Summary.ProcessTimesNs[i]), append(theirs, partners[0]), partners[1:]
		}
	}
	if len(mine) == 0 || slices.Max(mine) == 0 || slices.Max(theirs) == 0 {
		return nil, nil
	}
	return mine, theirs
}

// doubtOver names the first warning that takes a ratio's verdict away.
func doubtOver(own, base timed) string {
	sides := map[string]int{}
	for _, side := range []timed{own, base} {
		codes := map[string]bool{}
		for _, note := range side.Notes {
			codes[note.Code] = true
		}
		codes["unsettled"] = side.Summary.UpperBound
		for code, has := range codes {
			if has {
				sides[code]++
			}
		}
	}
	for i, code := range []string{"unsettled", "wall-clock", "implausible-time", "result-changed", "state-consumed"} {
		if sides[code] == 1 || sides[code] == 2 && i < 3 {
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

// giveVerdicts applies the report's correction over all its comparisons.
func giveVerdicts(tested []*schema.Comparison, correction schema.Correction, margin float64) {
	slices.SortFunc(tested, func(a, b *schema.Comparison) int { return cmp.Compare(*a.P, *b.P) })
	count := float64(len(tested))
	lowestFrom := slices.Repeat([]float64{1}, len(tested)+1)
	for i := len(tested) - 1; i >= 0; i-- {
		lowestFrom[i] = min(lowestFrom[i+1], *tested[i].P/(float64(i+1)/count))
	}
	highest := 0.0
	for passed, comparison := range tested {
		highest = min(1, max(highest, *comparison.P*(count-float64(passed))))
		adjusted := highest
		if correction == schema.CorrectionBH {
			adjusted = lowestFrom[passed]
		}
		if comparison.HolmP = finite(highest); correction != "" {
			comparison.AdjustedP = finite(adjusted)
		}
		switch {
		case 1-margin <= comparison.Interval.Low && comparison.Interval.High <= 1+margin:
			comparison.Verdict = schema.VerdictSame
		case adjusted < errorRate && comparison.Ratio < 1:
			comparison.Verdict = schema.VerdictFaster
		case adjusted < errorRate:
			comparison.Verdict = schema.VerdictSlower
		}
	}
}

// geoMeans gathers log ratios under the group, runtime and baseline of their mean.
type geoMeans struct {
	ofGroups, overall []schema.GeoMean
	terms             map[schema.GeoMean][]estimate
}

func (g *geoMeans) include(result *schema.Result, logRatio estimate) {
	for _, group := range slices.Compact([]string{result.Group, ""}) {
		mean := schema.GeoMean{Group: group, Runtime: result.Runtime, Baseline: result.Comparison.Baseline}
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
	return means
}
