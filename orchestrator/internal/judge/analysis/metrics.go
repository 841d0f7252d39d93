package analysis

import (
	"maps"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// metricsOf summarises bytes per second and the custom metrics that every process has.
// As with times, each process gives one value, and only several give an interval.
func metricsOf(processes []schema.Process) []schema.MetricSummary {
	var summaries []schema.MetricSummary
	for _, metric := range slices.Sorted(maps.Keys(processes[0].Samples.Readings)) {
		unit, custom := metric.CustomUnit()
		if metric == schema.ProcessedBytes {
			unit = schema.BytesPerSecond
		} else if !custom {
			continue
		}
		values := make([]float64, len(processes))
		for i := range processes {
			values[i] = processMetric(&processes[i].Samples, metric)
		}
		if slices.ContainsFunc(values, func(value float64) bool { return known(value) == nil }) {
			continue
		}
		mean := stats.Mean(values)
		summary := schema.MetricSummary{Metric: metric, Unit: unit, Value: mean.Value, ProcessValues: values}
		if len(values) > 1 {
			summary.Interval = &schema.Interval{Low: mean.Value - mean.HalfWidth(), High: mean.Value + mean.HalfWidth()}
		}
		summaries = append(summaries, summary)
	}
	return summaries
}

// processMetric covers the samples that the time does. It is NaN without the metric.
func processMetric(samples *schema.Samples, metric schema.Metric) float64 {
	readings := slices.Clone(samples.Readings[metric])
	if len(readings) == 0 {
		return math.NaN()
	}
	sizes, weights := make([]float64, len(readings)), make([]float64, len(readings))
	for i := range readings {
		if sizes[i], weights[i] = samples.ElapsedNs[i]/1e9, samples.WeightAt(i); metric != schema.ProcessedBytes {
			sizes[i], readings[i] = samples.OpsAt(i), readings[i]*samples.OpsAt(i)
		}
	}
	for _, i := range samples.Dropped {
		weights[i] = 0
	}
	return stats.Rate(readings, sizes, weights).Value
}

// compareMetrics gives a ratio where both sides are positive in every process. Whether
// more is better is not known, so there is no verdict.
func (c *reading) compareMetrics(baseline *reading) []schema.MetricComparison {
	theirs := map[schema.Metric][]float64{}
	for _, summary := range baseline.Summary.Metrics {
		theirs[summary.Metric] = summary.ProcessValues
	}
	var comparisons []schema.MetricComparison
	for _, summary := range c.Summary.Metrics {
		own, other := summary.ProcessValues, theirs[summary.Metric]
		if other == nil || min(slices.Min(own), slices.Min(other)) <= 0 {
			continue
		}
		logRatio := stats.LogRatio(stats.Mean(own), stats.Mean(other))
		comparison := schema.MetricComparison{Metric: summary.Metric}
		if len(own) > 1 && len(other) > 1 {
			if weaker(c.Design, baseline.Design) != schema.DesignImported && slices.Equal(c.sets, baseline.sets) {
				logRatio = stats.PairedLogRatio(own, other)
			}
			comparison.Interval = ratioInterval(logRatio)
		}
		comparison.Ratio = math.Exp(logRatio.Value)
		comparisons = append(comparisons, comparison)
	}
	return comparisons
}
