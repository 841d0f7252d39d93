package validate

// The oracle files compute the core of the analysis a second time, without stats or gonum,
// so that a mistake in those cannot vouch for itself.

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

// side is a result with the oracle's own times.
type side struct {
	*schema.Result
	times []float64
	mean  estimate
}

// divide gives a ratio and the estimate of its logarithm.
func divide(own, base side) (float64, estimate) {
	ratio := own.mean.value / base.mean.value
	relative := func(e estimate) estimate { return estimate{0, e.variance / e.value / e.value, e.freedom} }
	logRatio := add(relative(own.mean), relative(base.mean))

	controlled := func(s side) bool { return s.Design == schema.DesignPaired || s.Design == schema.DesignInterleaved }
	if mine, theirs := together(own, base); controlled(own) && controlled(base) && len(mine) > 1 {
		ownMean := tallyOf(mine).mean().value
		ratio = ownMean / tallyOf(theirs).mean().value
		// What is left of each value once its partner's, scaled by the ratio, is taken off.
		residuals := tallyOf(mine)
		for i, partner := range theirs {
			residuals[i].value = (residuals[i].value - ratio*partner) / ownMean
		}
		logRatio = residuals.mean()
	}
	if logRatio.value = math.Log(ratio); math.Abs(logRatio.value) < 1e-12 {
		logRatio.value = 0
	}
	return ratio, logRatio
}

// together lists the times that shared a set.
func together(own, base side) (mine, theirs []float64) {
	waiting := map[int][]float64{}
	for i, process := range base.Processes {
		waiting[process.Set] = append(waiting[process.Set], base.times[i])
	}
	for i, process := range own.Processes {
		if partners := waiting[process.Set]; len(partners) > 0 {
			mine, theirs, waiting[process.Set] = append(mine, own.times[i]), append(theirs, partners[0]), partners[1:]
		}
	}
	return mine, theirs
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

// checkSummaries also gives each measured result by its key and runtime.
func (d *differ) checkSummaries(report *schema.Report) map[[2]string]side {
	sides := map[[2]string]side{}
	for i := range report.Results {
		if result := &report.Results[i]; result.Status == schema.StatusOK {
			got := result.Summary
			want, mean := summarize(result.Processes, report.Settings.Outliers)
			want.Resources, want.Latency, want.Metrics = got.Resources, got.Latency, got.Metrics
			want.OpsPerSample, want.SampleNs, want.EmptyLoopNs, want.ColdStartNs = got.OpsPerSample, got.SampleNs, got.EmptyLoopNs, got.ColdStartNs
			d.compare([]string{"summary"}, reflect.ValueOf(got), reflect.ValueOf(want))
			sides[[2]string{result.Key(), result.Runtime}] = side{result, want.ProcessTimesNs, mean}
		}
	}
	return sides
}

// checkComparisons takes from the report who is compared with whom, and which verdicts are withheld.
func (d *differ) checkComparisons(report *schema.Report, sides map[[2]string]side) {
	check := func(name string, got, want any) {
		d.compare([]string{name}, reflect.ValueOf(got), reflect.ValueOf(want))
	}
	var tested []*schema.Comparison
	var p, ways []float64
	terms := map[[2]string][]estimate{}
	for _, own := range sides {
		got := own.Comparison
		if got == nil || got.Verdict == schema.VerdictBaseline {
			continue
		}
		base := sides[[2]string{own.Key(), got.Baseline}]
		ratio, logRatio := divide(own, base)
		check("ratio", got.Ratio, ratio)
		check("interval", got.Interval, logRatio.bounds(math.Exp))
		if got.Withheld != "" {
			continue
		}
		if min(len(own.times), len(base.times)) == 1 {
			logRatio = estimate{value: logRatio.value}
		} else {
			tested, p, ways = append(tested, got), append(p, logRatio.pValue()), append(ways, logRatio.value)
		}
		terms[[2]string{own.Runtime, got.Baseline}] = append(terms[[2]string{own.Runtime, got.Baseline}], logRatio)
	}
	holm, adjusted := adjust(p, schema.CorrectionHolm), adjust(p, report.Settings.Correction)
	for i, got := range tested {
		check("p", *got.P, p[i])
		check("holm_p", *got.HolmP, holm[i])
		check("adjusted_p", *cmp.Or(got.AdjustedP, got.HolmP), adjusted[i])
		check("verdict", got.Verdict, judge(got.Interval, ways[i], adjusted[i], report.Settings))
	}
	for _, got := range report.GeoMeans {
		if own := terms[[2]string{got.Runtime, got.Baseline}]; got.Group == "" {
			root := func(logarithm float64) float64 { return math.Exp(logarithm / float64(len(own))) }
			check("mean", got.Ratio, root(add(own...).value))
			check("mean_interval", got.Interval, add(own...).bounds(root))
		}
	}
}

func TestTheAnalysisAgreesWithTheOracleAndValidates(t *testing.T) {
	for seed := range uint64(120) {
		report := maker{rand.New(rand.NewPCG(seed, 0)), true}.report(t)
		d := differ{Figures(report)}
		if d.checkComparisons(report, d.checkSummaries(report)); len(d.faults) > 0 {
			t.Errorf("seed %d, %s: %q", seed, report.Settings.Outliers, d.faults[:min(len(d.faults), 3)])
		}
	}
}
