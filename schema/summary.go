package schema

// Interval is a 95% confidence interval.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Basis says which spread an interval was computed from.
type Basis string

// The bases of an interval.
const (
	BetweenProcesses Basis = "processes"
	// OverSamples is used with one process. It cannot show how processes differ.
	OverSamples Basis = "samples"
)

// Summary describes one contender. It is derived from the measured samples.
type Summary struct {
	Processes int `json:"processes"`
	// Layouts counts the different values of Layout among the processes.
	Layouts int `json:"layouts,omitempty"`
	// Samples counts measured samples, with weights, before any is left out.
	Samples int64 `json:"samples"`
	// Dropped counts the samples left out of TimeNs for CPU starvation.
	Dropped int `json:"dropped,omitempty"`

	// UpperBound is true if a process was measured cold, so that the steady time is lower.
	UpperBound bool `json:"upper_bound,omitempty"`

	// TimeNs is total time over total operations in each process, averaged over processes.
	TimeNs       float64   `json:"time_ns"`
	TimeInterval *Interval `json:"time_interval_ns,omitempty"`
	Basis        Basis     `json:"basis" jsonschema:"enum=processes,enum=samples"`
	// ProcessTimesNs are the values that TimeNs averages.
	ProcessTimesNs []float64 `json:"process_times_ns"`

	// MeanNs to OpsPerSec describe the samples that the outlier filter keeps.
	MeanNs          float64       `json:"mean_ns"`
	MeanInterval    *Interval     `json:"mean_interval_ns,omitempty"`
	MedianNs        float64       `json:"median_ns"`
	StdDevNs        *float64      `json:"stddev_ns,omitempty"`
	MinNs           float64       `json:"min_ns"`
	MaxNs           float64       `json:"max_ns"`
	CVPct           *float64      `json:"cv_pct,omitempty"`
	OpsPerSec       *float64      `json:"ops_per_sec,omitempty"`
	OutliersRemoved int64         `json:"outliers_removed"`
	OutlierMethod   OutlierMethod `json:"outlier_method"`

	// P50Ns and P95Ns are nearest-rank over all measured samples.
	P50Ns float64 `json:"p50_ns"`
	P95Ns float64 `json:"p95_ns"`
	// OpsPerSample and SampleNs are the mean size and length of a batch. Where
	// OpsPerSample is 1, percentiles are of single calls, else of batch means.
	OpsPerSample *float64 `json:"ops_per_sample,omitempty"`
	SampleNs     *float64 `json:"sample_ns,omitempty"`

	// EmptyLoopNs and ColdStartNs are medians over processes.
	EmptyLoopNs *float64 `json:"empty_loop_ns,omitempty"`
	ColdStartNs *float64 `json:"cold_start_ns,omitempty"`
	Latency     *Latency `json:"latency,omitempty"`
	// Service is set for one, whose time is its CPU time per request at full load.
	Service *ServiceSummary `json:"service,omitempty"`
	// Metrics are the figures that the benchmark reports itself, ordered by name.
	Metrics []MetricSummary `json:"metrics,omitempty"`

	Resources
}

// Resources describes what a contender used over all its measured samples.
type Resources struct {
	// CPUPct is (user + system) / (wall × cores) × 100, clamped to 0–100.
	CPUPct *float64 `json:"cpu_pct,omitempty"`
	// GCCount and GCPauseNs are totals over the measured samples.
	GCCount   *float64 `json:"gc_count,omitempty"`
	GCPauseNs *float64 `json:"gc_pause_ns,omitempty"`
	// GCPerSample is the mean number of collections in a sample.
	GCPerSample *float64 `json:"gc_per_sample,omitempty"`

	// RSSBytes is the most resident memory observed at a sample.
	RSSBytes *float64 `json:"rss_bytes,omitempty"`
	// PeakRSSBytes is the highest level that the OS saw at any moment.
	PeakRSSBytes *float64 `json:"peak_rss_bytes,omitempty"`
	// RSSGrowthBytes is the largest rise from one sample to any later one among
	// a process's first 30.
	RSSGrowthBytes *float64 `json:"rss_growth_bytes,omitempty"`

	// AllocBytes to Instructions are per operation.
	AllocBytes   *float64 `json:"alloc_bytes,omitempty"`
	Allocs       *float64 `json:"allocs,omitempty"`
	ReadBytes    *float64 `json:"read_bytes,omitempty"`
	WriteBytes   *float64 `json:"write_bytes,omitempty"`
	OtherBytes   *float64 `json:"other_bytes,omitempty"`
	Cycles       *float64 `json:"cycles,omitempty"`
	Instructions *float64 `json:"instructions,omitempty"`
	IPC          *float64 `json:"ipc,omitempty"`
	CPI          *float64 `json:"cpi,omitempty"`
}

// Latency is nearest-rank over the single calls of all processes. A percentile
// is absent when there are too few calls to have one.
type Latency struct {
	Calls  int      `json:"calls"`
	P50Ns  float64  `json:"p50_ns"`
	P99Ns  *float64 `json:"p99_ns,omitempty"`
	P999Ns *float64 `json:"p999_ns,omitempty"`
	MaxNs  float64  `json:"max_ns"`
}

// Verdict is a comparison in one word.
type Verdict string

// The verdicts.
const (
	VerdictBaseline Verdict = "baseline"
	VerdictFaster   Verdict = "faster"
	VerdictSlower   Verdict = "slower"
	// VerdictSame means that the whole interval lies within the margin.
	VerdictSame    Verdict = "same"
	VerdictUnclear Verdict = "unclear"
)

// Comparison relates a contender's time, or a Figure, to its baseline's.
type Comparison struct {
	// Baseline names the runtime compared with, or the result's Variant where those are compared.
	Baseline string `json:"baseline"`
	// Ratio is this time over the baseline's: above 1 is slower. If one of them sat
	// out some sets, both times are taken over the sets that they shared. It is absent
	// only in a Figure, where just one of the two sides is zero.
	Ratio    float64   `json:"ratio,omitzero"`
	Interval *Interval `json:"interval,omitempty"`
	Basis    Basis     `json:"basis,omitempty" jsonschema:"enum=processes,enum=samples"`
	Design   Design    `json:"design,omitempty" jsonschema:"enum=paired,enum=interleaved,enum=imported"`
	// P is the two-sided p-value for a ratio of 1, and HolmP the same corrected
	// for the number of comparisons in the report.
	P     *float64 `json:"p,omitempty"`
	HolmP *float64 `json:"holm_p,omitempty"`
	// AdjustedP is P after the report's correction, and decides the verdict. Where a
	// report names no correction it is absent, and HolmP decides.
	AdjustedP *float64 `json:"adjusted_p,omitempty"`
	// Withheld is the code of the warning for which the verdict is unclear whatever the
	// interval says. There is then no p-value, and the ratio is in no geometric mean.
	Withheld string  `json:"withheld,omitempty"`
	Verdict  Verdict `json:"verdict" jsonschema:"enum=baseline,enum=faster,enum=slower,enum=same,enum=unclear"`
	// Advice says what it would take to decide an unclear verdict.
	Advice string `json:"advice,omitempty"`
	// Metrics compares those of the summary that are positive in every process of both sides.
	Metrics []MetricComparison `json:"metrics,omitempty"`
}

// GeoMean is the geometric mean of one runtime's ratios, to a baseline with as many threads.
type GeoMean struct {
	// Group is empty for the mean over all benchmarks.
	Group    string `json:"group,omitempty"`
	Runtime  string `json:"runtime"`
	Baseline string `json:"baseline"`
	// Benchmarks counts the ratios, which can differ between runtimes.
	Benchmarks int       `json:"benchmarks"`
	Ratio      float64   `json:"ratio"`
	Interval   *Interval `json:"interval,omitempty"`
	// Verdict and Withheld are decided as those of a Pair are. Over the benchmarks of a
	// ranking, they are that pair's.
	Verdict  Verdict `json:"verdict,omitempty" jsonschema:"enum=faster,enum=slower,enum=same,enum=unclear"`
	Withheld string  `json:"withheld,omitempty"`
}
