package schema

import "strings"

// ProcessedBytes is the total, over a batch, of the bytes that a benchmark says
// it works through. With the batch's time it gives bytes per second.
const ProcessedBytes Metric = "processed_bytes"

const customPrefix = "custom:"

// Custom names the readings of a metric that a benchmark reports itself, in a unit
// of its own such as "hits/op". Each is kept as reported, and is not a total over the batch.
func Custom(unit string) Metric { return Metric(customPrefix + unit) }

// CustomUnit is the inverse of Custom. It is false for any other metric.
func (m Metric) CustomUnit() (string, bool) { return strings.CutPrefix(string(m), customPrefix) }

// BytesPerSecond is the unit in which ProcessedBytes is summarised.
const BytesPerSecond = "B/s"

// MetricSummary describes a figure that a benchmark reports itself.
type MetricSummary struct {
	// Metric names the readings: processed_bytes, or custom: and a unit.
	Metric Metric `json:"metric"`
	Unit   string `json:"unit"`
	// Value is the mean of ProcessValues. Its Interval needs several processes.
	Value    float64   `json:"value"`
	Interval *Interval `json:"interval,omitempty"`
	// ProcessValues cover the samples that the time does: bytes over time, or the
	// mean of a custom metric weighted by operations.
	ProcessValues []float64 `json:"process_values"`
}

// MetricComparison relates such a figure to the baseline's.
type MetricComparison struct {
	Metric Metric `json:"metric"`
	// Ratio is this value over the baseline's. Its Interval needs several processes on each side.
	Ratio    float64   `json:"ratio"`
	Interval *Interval `json:"interval,omitempty"`
}
