package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// metricFields are six columns for each metric that some benchmark of the report gives.
// Their names all hold a colon, which no fixed column's does.
func metricFields(x *document.Index) []field {
	var fields []field
	for _, metric := range reportedMetrics(x) {
		name := string(metric)
		if metric == schema.ProcessedBytes {
			name = "rate:" + schema.BytesPerSecond
		}
		figure := func(r *schema.Result) *schema.MetricSummary {
			return document.Find(r.Summary.Metrics, func(m schema.MetricSummary) bool { return m.Metric == metric })
		}
		ratio := func(r *schema.Result) *schema.MetricComparison { return document.MetricRatio(r, metric) }
		fields = append(fields,
			ofTimed(name, figure, func(m *schema.MetricSummary) value { return number(m.Value) }),
			ofTimed(name+":low", figure, func(m *schema.MetricSummary) value { return low(m.Interval) }),
			ofTimed(name+":high", figure, func(m *schema.MetricSummary) value { return high(m.Interval) }),
			ofTimed(name+":ratio", ratio, func(m *schema.MetricComparison) value { return number(m.Ratio) }),
			ofTimed(name+":ratio_low", ratio, func(m *schema.MetricComparison) value { return low(m.Interval) }),
			ofTimed(name+":ratio_high", ratio, func(m *schema.MetricComparison) value { return high(m.Interval) }))
	}
	return fields
}

// maxMetricColumns keeps a sheet from growing as results times metrics.
const maxMetricColumns = 200

// reportedMetrics are in the order in which they first occur.
func reportedMetrics(x *document.Index) []schema.Metric {
	var metrics []schema.Metric
	for result := range x.Contenders {
		if !document.Timed(result) {
			continue
		}
		for _, m := range result.Summary.Metrics {
			if len(metrics) < maxMetricColumns && !slices.Contains(metrics, m.Metric) {
				metrics = append(metrics, m.Metric)
			}
		}
	}
	return metrics
}

// goBenchMetrics ends a line of Go's format with the value that of gives for each metric.
func goBenchMetrics(result *schema.Result, of func(schema.MetricSummary) value) string {
	text := ""
	for _, m := range result.Summary.Metrics {
		figure, unit := of(m), strings.Join(strings.Fields(document.Visible(m.Unit)), "_")
		if m.Metric == schema.ProcessedBytes {
			figure.number, unit = figure.number/1e6, "MB/s"
		} else if slices.Contains([]string{"", "ns/op", "sec/op", "B/op", "MB/s"}, unit) {
			unit = "custom-" + unit // or it would be read in place of ours
		}
		if figure.isNumber {
			text += "\t" + strconv.FormatFloat(figure.number, 'f', -1, 64) + " " + unit
		}
	}
	return text
}

// sampleMetric is one sample's figure.
func sampleMetric(s *schema.Samples, i int, metric schema.Metric) value {
	reading := at(s.Readings[metric], i)
	if metric == schema.ProcessedBytes && reading.isNumber {
		return number(reading.number * 1e9 / s.ElapsedNs[i])
	}
	return reading
}
