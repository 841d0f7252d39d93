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
	sizes := opsOf(samples)
	for i := range readings {
		if metric == schema.ProcessedBytes {
			sizes[i] = samples.ElapsedNs[i] / 1e9
		} else {
			readings[i] *= sizes[i]
		}
	}
	return stats.Rate(readings, sizes, countedWeights(samples)).Value
}

// compareMetrics gives a ratio where both sides are positive in every process. Whether
// more is better is not known, so there is no verdict.
func (r *reading) compareMetrics(baseline *reading) []schema.MetricComparison {
	theirs := map[schema.Metric][]float64{}
	for _, summary := range baseline.Summary.Metrics {
		theirs[summary.Metric] = summary.ProcessValues
	}
	var comparisons []schema.MetricComparison
	for _, summary := range r.Summary.Metrics {
		own, other := summary.ProcessValues, theirs[summary.Metric]
		if other == nil || min(slices.Min(own), slices.Min(other)) <= 0 {
			continue
		}
		contrast := r.holding(own, baseline).against(baseline.holding(other, r))
		comparisons = append(comparisons, schema.MetricComparison{Metric: summary.Metric, Ratio: contrast.Ratio, Interval: contrast.betweenProcesses().Interval()})
	}
	return comparisons
}

// holding is a reading of other values from the same processes. It is paired only if the rival was in every set.
func (r *reading) holding(values []float64, rival *reading) *reading {
	held := &reading{Result: r.Result, values: values, mean: stats.Mean(values)}
	if slices.Equal(r.sets, rival.sets) {
		held.sets = r.sets
	}
	return held
}
