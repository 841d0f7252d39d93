package sheet

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// field is a column of the summary sheet. The names and their order are a
// promise to scripts: add at the end.
type field struct {
	name  string
	value func(*document.Index, *schema.Result) value
}

func ofResult(name string, get func(*schema.Result) value) field {
	return field{name, func(_ *document.Index, r *schema.Result) value { return get(r) }}
}

func ofLabels(name string, get func(schema.Labels) value) field {
	return field{name, func(x *document.Index, r *schema.Result) value { return get(x.Labels.Labels(r.Runtime)) }}
}

// ofPart is empty where a result lacks the part.
func ofPart[T any](name string, part func(*schema.Result) *T, get func(*T) value) field {
	return ofResult(name, func(r *schema.Result) value {
		if p := part(r); p != nil {
			return get(p)
		}
		return value{}
	})
}

// ofTimed is ofPart for what only a result with a time has.
func ofTimed[T any](name string, part func(*schema.Result) *T, get func(*T) value) field {
	return ofPart(name, func(r *schema.Result) *T {
		if !document.Timed(r) {
			return nil
		}
		return part(r)
	}, get)
}

func ofSummary(name string, get func(*schema.Summary) value) field {
	return ofTimed(name, func(r *schema.Result) *schema.Summary { return r.Summary }, get)
}

func ofLatency(name string, get func(*schema.Latency) value) field {
	return ofTimed(name, func(r *schema.Result) *schema.Latency { return r.Summary.Latency }, get)
}

// ofComparison is by the report's metric.
func ofComparison(name string, get func(*schema.Comparison) value) field {
	return field{name, func(x *document.Index, r *schema.Result) value { return ofPart(name, x.Comparison, get).value(x, r) }}
}

// positive is empty for 0, which stands for a figure that is absent.
func positive[T int | float64](n T) value {
	if n == 0 {
		return value{}
	}
	return number(n)
}

// ratio is empty where only one side is zero.
func ratio(c *schema.Comparison) value { return positive(c.Ratio) }

func low(interval *schema.Interval) value { return number(cmp.Or(interval, noInterval).Low) }

func high(interval *schema.Interval) value { return number(cmp.Or(interval, noInterval).High) }

// noInterval has no numbers, so its cells are empty.
var noInterval = &schema.Interval{Low: math.NaN(), High: math.NaN()}

var summaryFields = []field{
	ofResult("benchmark", func(r *schema.Result) value { return textValue(r.Benchmark) }),
	ofResult("params", func(r *schema.Result) value { return textValue(quotedParams(r.Params)) }),
	ofResult("group", func(r *schema.Result) value { return textValue(r.Group) }),
	ofResult("runtime", func(r *schema.Result) value { return textValue(r.Runtime) }),
	ofResult("status", func(r *schema.Result) value { return textValue(r.Status) }),
	ofResult("result", func(r *schema.Result) value { return returned(r.Value) }),
	ofSummary("processes", func(s *schema.Summary) value { return number(s.Processes) }),
	ofSummary("samples", func(s *schema.Summary) value { return number(s.Samples) }).
		orLoad(func(s *schema.LoadSummary) value { return number(s.Samples) }),
	ofSummary("time_ns", func(s *schema.Summary) value { return number(s.TimeNs) }),
	ofSummary("time_low_ns", func(s *schema.Summary) value { return low(s.TimeInterval) }),
	ofSummary("time_high_ns", func(s *schema.Summary) value { return high(s.TimeInterval) }),
	ofSummary("mean_ns", func(s *schema.Summary) value { return number(s.MeanNs) }),
	ofSummary("median_ns", func(s *schema.Summary) value { return number(s.MedianNs) }),
	ofSummary("stddev_ns", func(s *schema.Summary) value { return optional(s.StdDevNs) }),
	ofSummary("min_ns", func(s *schema.Summary) value { return number(s.MinNs) }),
	ofSummary("max_ns", func(s *schema.Summary) value { return number(s.MaxNs) }),
	ofSummary("p50_ns", func(s *schema.Summary) value { return number(s.P50Ns) }),
	ofSummary("p95_ns", func(s *schema.Summary) value { return number(s.P95Ns) }),
	ofSummary("mean_ms", func(s *schema.Summary) value { return number(s.MeanNs).inMs() }),
	ofSummary("median_ms", func(s *schema.Summary) value { return number(s.MedianNs).inMs() }),
	ofSummary("stddev_ms", func(s *schema.Summary) value { return optional(s.StdDevNs).inMs() }),
	ofSummary("min_ms", func(s *schema.Summary) value { return number(s.MinNs).inMs() }),
	ofSummary("max_ms", func(s *schema.Summary) value { return number(s.MaxNs).inMs() }),
	ofSummary("cv_pct", func(s *schema.Summary) value { return optional(s.CVPct) }),
	ofSummary("ci95_low_ns", func(s *schema.Summary) value { return low(s.MeanInterval) }),
	ofSummary("ci95_high_ns", func(s *schema.Summary) value { return high(s.MeanInterval) }),
	ofSummary("ops_per_sec", func(s *schema.Summary) value { return optional(s.OpsPerSec) }),
	ofSummary("outliers_removed", func(s *schema.Summary) value { return number(s.OutliersRemoved) }),
	ofSummary("outlier_method", func(s *schema.Summary) value { return textValue(s.OutlierMethod) }),
	ofComparison("baseline", func(c *schema.Comparison) value { return textValue(c.Baseline) }),
	ofComparison("ratio", ratio),
	ofComparison("ratio_low", func(c *schema.Comparison) value { return low(c.Interval) }),
	ofComparison("ratio_high", func(c *schema.Comparison) value { return high(c.Interval) }),
	ofComparison("verdict", func(c *schema.Comparison) value { return textValue(c.Verdict) }),
	ofSummary("cpu_pct", func(s *schema.Summary) value { return optional(s.CPUPct) }).
		orLoad(func(s *schema.LoadSummary) value { return number(s.CPUPct) }),
	ofSummary("peak_rss_bytes", func(s *schema.Summary) value { return optional(s.PeakRSSBytes) }),
	ofSummary("alloc_bytes", func(s *schema.Summary) value { return optional(s.AllocBytes) }),
	ofSummary("gc_count", func(s *schema.Summary) value { return optional(s.GCCount) }),
	ofSummary("gc_pause_ns", func(s *schema.Summary) value { return optional(s.GCPauseNs) }),
	ofSummary("read_bytes", func(s *schema.Summary) value { return optional(s.ReadBytes) }),
	ofSummary("write_bytes", func(s *schema.Summary) value { return optional(s.WriteBytes) }),
	ofSummary("cycles", func(s *schema.Summary) value { return optional(s.Cycles) }),
	ofSummary("instructions", func(s *schema.Summary) value { return optional(s.Instructions) }),
	ofSummary("ipc", func(s *schema.Summary) value { return optional(s.IPC) }),
	ofSummary("cpi", func(s *schema.Summary) value { return optional(s.CPI) }),
	{"runtime_version", func(x *document.Index, r *schema.Result) value { return textValue(x.Declared[r.Runtime].Version) }},
	{"warnings", warningsValue},
	ofResult("reason", func(r *schema.Result) value { return textValue(r.Reason) }),
	ofResult("check", func(r *schema.Result) value { return textValue(r.Check) }),
	{"design", designValue},
	ofSummary("interval_basis", func(s *schema.Summary) value { return textValue(s.Basis) }),
	ofComparison("holm_p", func(c *schema.Comparison) value { return optional(c.HolmP) }),
	ofComparison("advice", func(c *schema.Comparison) value { return textValue(c.Advice) }),
	ofSummary("samples_dropped", func(s *schema.Summary) value { return number(s.Dropped) }),
	ofSummary("ops_per_sample", func(s *schema.Summary) value { return optional(s.OpsPerSample) }),
	ofSummary("empty_loop_ns", func(s *schema.Summary) value { return optional(s.EmptyLoopNs) }),
	ofSummary("cold_start_ns", func(s *schema.Summary) value { return optional(s.ColdStartNs) }),
	ofLatency("call_p50_ns", func(l *schema.Latency) value { return number(l.P50Ns) }),
	ofLatency("call_p99_ns", func(l *schema.Latency) value { return optional(l.P99Ns) }),
	ofLatency("call_p999_ns", func(l *schema.Latency) value { return optional(l.P999Ns) }),
	ofLatency("call_max_ns", func(l *schema.Latency) value { return number(l.MaxNs) }),
	ofSummary("rss_bytes", func(s *schema.Summary) value { return optional(s.RSSBytes) }).
		orLoad(func(s *schema.LoadSummary) value { return number(s.MaxRSSBytes) }),
	ofSummary("rss_growth_bytes", func(s *schema.Summary) value { return optional(s.RSSGrowthBytes) }),
	ofSummary("other_bytes", func(s *schema.Summary) value { return optional(s.OtherBytes) }),
}

// closingFields come after the stress monitor's too, so that no released column moves.
var closingFields = []field{
	{"variant", func(x *document.Index, r *schema.Result) value {
		return textValue(cmp.Or(r.Variant, x.Labels.Labels(r.Runtime).Variant))
	}},
	ofLabels("revision", func(l schema.Labels) value { return textValue(l.Revision) }),
	ofLabels("threads", func(l schema.Labels) value { return positive(l.Threads) }),
	ofSummary("throughput_per_sec", func(s *schema.Summary) value {
		if s.Service != nil {
			return optional(s.OpsPerSec)
		}
		return number(1e9 / s.TimeNs)
	}),
	ofComparison("adjusted_p", func(c *schema.Comparison) value { return optional(cmp.Or(c.AdjustedP, c.HolmP)) }),
}

// lastFields follow even the columns that only some reports have. New ones belong at their end.
var lastFields = []field{
	ofSummary("layouts", func(s *schema.Summary) value { return positive(s.Layouts) }),
	ofSummary("allocs", func(s *schema.Summary) value { return optional(s.Allocs) }),
	ofResult("concurrency", func(r *schema.Result) value {
		if len(r.Processes) == 0 {
			return value{}
		}
		return positive(r.Processes[0].InFlight)
	}),
	ofTimed("rate", serviceOf, func(s *schema.ServiceSummary) value { return number(s.Rate) }),
	ofTimed("errors", serviceOf, func(s *schema.ServiceSummary) value { return number(s.Errors) }),
	ofFigure("cpu_ns", schema.MeasureCPU, mean),
	ofFigure("capacity_per_sec", schema.MeasureCapacity, mean),
}

func serviceOf(r *schema.Result) *schema.ServiceSummary { return r.Summary.Service }

// Summary has a row for each result.
func Summary(x *document.Index) Sheet {
	fields := slices.Concat(summaryFields, closingFields)
	if len(x.Loads) > 0 {
		fields = slices.Concat(summaryFields, loadFields, closingFields)
	}
	fields = slices.Concat(fields, figureFields(x), scalingFields(x), metricFields(x), lastFields)
	return Sheet{document.Map(fields, func(f field) string { return f.name }), func(emit func(...value)) {
		for r := range x.Results {
			emit(document.Map(fields, func(f field) value { return f.value(x, &x.Results[r]) })...)
		}
	}}
}

// spreadsheetDigits is how many digits of an integer a spreadsheet keeps.
const spreadsheetDigits = 15

func returned(v *schema.Value) value {
	if v == nil {
		return value{}
	}
	if v.Type == schema.TypeFloat || v.Type == schema.TypeInt && len(v.Text) <= spreadsheetDigits {
		if n, err := strconv.ParseFloat(v.Text, 64); err == nil && number(n).isNumber {
			return number(n)
		}
	}
	return textValue(v.Text)
}

// warningsValue repeats the report's own warnings in each row, since a row is
// often read without the others.
func warningsValue(x *document.Index, r *schema.Result) value {
	var texts []string
	for _, warning := range slices.Concat(r.Warnings, x.Warnings) {
		texts = append(texts, warning.Code+": "+document.Advised(warning))
	}
	if x.Partial {
		texts = append(texts, "partial: Not all of the plan was measured.")
	}
	return textValue(strings.Join(texts, " | "))
}

func designValue(x *document.Index, r *schema.Result) value {
	if x.Compared(r) {
		return textValue(x.Comparison(r).Design)
	}
	return textValue(r.Design)
}
