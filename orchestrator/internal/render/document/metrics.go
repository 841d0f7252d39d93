package document

import (
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// rateUnits are decimal, as go test's MB/s is.
var rateUnits = []unit{{"B/s", 1}, {"kB/s", 1e3}, {"MB/s", 1e6}, {"GB/s", 1e9}, {"TB/s", 1e12}}

// metricsTable shows what benchmarks report of themselves. It is empty if none does.
func metricsTable(benchmarks []*Benchmark) Table {
	t := Table{
		Title: "Metrics that the benchmarks report (ratios are to the baseline's)", Keys: 2,
		Columns: []Column{Left("benchmark"), Left("runtime"), right("value"), Left("unit"), right("±"), right("ratio"), Left("95% interval")},
	}
	for _, b := range benchmarks {
		var byMetric Ordered[Row]
		for _, result := range b.Results {
			if !Timed(result) {
				continue
			}
			ratios := metricRatios(result)
			for _, m := range result.Summary.Metrics {
				cells := append(Cells(b.Title, result.Runtime), metricCells(m, ratios[m.Metric])...)
				byMetric.Add(string(m.Metric), Row{Cells: cells})
			}
		}
		for _, metric := range byMetric.Keys {
			t.Rows = append(t.Rows, byMetric.Values[metric]...)
		}
	}
	return t.Pruned()
}

func metricRatios(result *schema.Result) map[schema.Metric]*schema.MetricComparison {
	ratios := map[schema.Metric]*schema.MetricComparison{}
	if result.Comparison != nil {
		for i, comparison := range result.Comparison.Metrics {
			ratios[comparison.Metric] = &result.Comparison.Metrics[i]
		}
	}
	return ratios
}

func metricCells(m schema.MetricSummary, ratio *schema.MetricComparison) []Cell {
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
		return Cells(value, name, spread, "", "")
	}
	return Cells(value, name, spread, Times(ratio.Ratio, ratio.Interval), ratioRange(ratio.Ratio, ratio.Interval))
}
