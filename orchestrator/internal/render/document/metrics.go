package document

import (
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// rateUnits are decimal, as go test's MB/s is.
var rateUnits = []unit{{"B/s", 1}, {"kB/s", 1e3}, {"MB/s", 1e6}, {"GB/s", 1e9}, {"TB/s", 1e12}}

// metricsTable shows what benchmarks report of themselves. It is empty if none does.
func metricsTable(benchmarks []*Benchmark) Table {
	t := NewTable("Metrics that the benchmarks report (ratios are to the baseline's)", 2, "benchmark", "runtime", ">value", "unit", ">±", ">ratio", "95% interval")
	for _, b := range benchmarks {
		var byMetric Ordered[[]any]
		for _, result := range Filter(b.Results, Timed) {
			for _, m := range result.Summary.Metrics {
				byMetric.Add(string(m.Metric), append([]any{b.Title, result.Runtime}, metricCells(m, MetricRatio(result, m.Metric))...))
			}
		}
		for _, metric := range byMetric.Keys {
			for _, cells := range byMetric.Values[metric] {
				t.Add(cells...)
			}
		}
	}
	return t.Pruned()
}

// MetricRatio is nil where a metric that the benchmark reports is not compared.
func MetricRatio(result *schema.Result, metric schema.Metric) *schema.MetricComparison {
	if !Timed(result) || result.Comparison == nil {
		return nil
	}
	return Find(result.Comparison.Metrics, func(m schema.MetricComparison) bool { return m.Metric == metric })
}

func metricCells(m schema.MetricSummary, ratio *schema.MetricComparison) []any {
	value, name, spread := count(m.Value), m.Unit, ""
	if m.Metric == schema.ProcessedBytes {
		u := unitFor(m.Value, rateUnits)
		value, name = significant(m.Value/u.size, 3), u.name
	}
	if m.Interval != nil && m.Interval.Low < m.Interval.High {
		size, half := math.Abs(m.Value), m.Interval.High-m.Value
		spread = Spread(size, &schema.Interval{Low: size - half, High: size + half})
	}
	if ratio == nil {
		return []any{value, name, spread}
	}
	return []any{value, name, spread, Times(ratio.Ratio, ratio.Interval), ratioRange(ratio.Ratio, ratio.Interval)}
}
