package analysis

import (
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// addFigures stores the measures beside time that outputs show, and compares the report's metric.
func addFigures(report *schema.Report, cases [][]*schema.Result, table *labels.Table) {
	report.MetricMeans = nil
	for i := range report.Results {
		report.Results[i].Figures = nil
	}
	for _, name := range report.Metric.Choices() {
		var readings []*reading
		switch measure := schema.Measure(name); {
		case measure == schema.MeasureTime:
		case measure == report.Metric:
			readings, report.MetricMeans = compareAll(cases, measure, table, report.Settings)
		case measure == schema.MeasureRSS, measure.AtStartup() && report.Metric.AtStartup():
			for _, results := range cases {
				readings = append(readings, readingsOf(results, measure)...)
			}
		}
		for _, r := range readings {
			r.Figures = append(r.Figures, schema.Figure{
				Measure: r.measure, Value: r.mean.Value, Interval: timeInterval(r.mean), Count: len(r.values), Comparison: r.comparison,
			})
		}
	}
}
