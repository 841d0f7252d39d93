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
