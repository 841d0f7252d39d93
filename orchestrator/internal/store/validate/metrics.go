package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// ownMetrics recomputes bytes per second and the custom metrics.
func ownMetrics(processes []schema.Process) []schema.MetricSummary {
	values := map[schema.Metric][]float64{}
	for i := range processes {
		samples := &processes[i].Samples
		list := batches(samples)
		for _, dropped := range samples.Dropped {
			list[dropped].times = 0
		}
		for metric, column := range samples.Readings {
			var above, below float64
			_, custom := metric.CustomUnit()
			for j, reading := range column {
				if batch := list[j]; custom {
					above, below = above+batch.times*batch.size*reading, below+batch.times*batch.size
				} else if metric == schema.ProcessedBytes {
					above, below = above+batch.times*reading*1e9, below+batch.times*batch.total
				}
			}
			if below > 0 {
				values[metric] = append(values[metric], above/below)
			}
		}
	}
	var summaries []schema.MetricSummary
	for metric, each := range values {
		if len(each) < len(processes) {
			continue
		}
		unit, custom := metric.CustomUnit()
		if !custom {
			unit = schema.BytesPerSecond
		}
		mean := tallyOf(each).mean()
		summaries = append(summaries, schema.MetricSummary{
			Metric: metric, Unit: unit, Value: mean.value, Interval: mean.bounds(func(end float64) float64 { return end }), ProcessValues: each,
		})
	}
	slices.SortFunc(summaries, func(a, b schema.MetricSummary) int { return cmp.Compare(a.Metric, b.Metric) })
	return summaries
}

func compareOwnMetrics(own, base *schema.Result) []schema.MetricComparison {
	paired := sharedDesign(own.Design, base.Design) != schema.DesignImported &&
		slices.EqualFunc(own.Processes, base.Processes, func(a, b schema.Process) bool { return a.Set == b.Set })
	var comparisons []schema.MetricComparison
	for _, mine := range own.Summary.Metrics {
		at, found := slices.BinarySearchFunc(base.Summary.Metrics, mine.Metric, func(s schema.MetricSummary, metric schema.Metric) int { return cmp.Compare(s.Metric, metric) })
		if !found {
			continue
		}
		theirs := base.Summary.Metrics[at]
		if slices.Min(slices.Concat(mine.ProcessValues, theirs.ProcessValues)) <= 0 {
			continue
		}
		ratio, shares, partners := mine.Value/theirs.Value, tallyOf(mine.ProcessValues), tallyOf(theirs.ProcessValues)
		for i := range partners {
			partners[i].value /= theirs.Value
		}
		for i := range shares {
			if shares[i].value /= mine.Value; paired {
				shares[i].value -= partners[i].value
			}
		}
		logRatio := shares.mean()
		if !paired {
			logRatio = add(logRatio, partners.mean())
		}
		logRatio.value = math.Log(ratio)
		comparisons = append(comparisons, schema.MetricComparison{Metric: mine.Metric, Ratio: ratio, Interval: logRatio.bounds(math.Exp)})
	}
	return comparisons
}
