package schema

import "time"

// Gate records the thresholds that were applied and what came of them.
type Gate struct {
	// Edition is that of the rules by which it was decided.
	Edition int `json:"edition,omitempty"`
	// Passed is true only if Outcome is pass. Without an Edition it was stored as
	// true of an inconclusive gate too.
	Passed bool `json:"passed"`
	// Outcome is fail if there is an error or a failed decision. Else it is inconclusive, or
	// fail if Strict, if a decision is inconclusive or anything is missing or open. Else it is pass.
	// The first release did not record it.
	Outcome Outcome `json:"outcome,omitempty" jsonschema:"enum=pass,enum=fail,enum=inconclusive"`
	Strict  bool    `json:"strict,omitempty"`
	// Rule is absent where each slowdown was decided once, by its 95% interval.
	Rule *Rule `json:"rule,omitempty"`
	// File is the name of the thresholds file, and SHA256 a digest of its bytes.
	File   string `json:"file,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
	// Thresholds are those of the file that concern the report's platforms.
	Thresholds []Threshold `json:"thresholds,omitempty"`
	// Decisions are in the order of the results, then of Limits. An unchanged
	// result meets its slowdown limit, and has no decision.
	Decisions []Decision `json:"decisions,omitempty"`
	// Errors lists what kept the gate from being applied in full.
	Errors []string `json:"errors,omitempty"`
	// Open names the contenders whose limits the run's time limit left with too few samples for a decision.
	Open []string `json:"open,omitempty"`
	// Missing lists what a limit could not be held against, because it was removed,
	// skipped by one side, or lost with the end of a log.
	Missing []string `json:"missing,omitempty"`
	// Excused lists what has no change to judge and counts against nothing: the new, and
	// the missing that were accepted.
	Excused []string `json:"excused,omitempty"`
	// Accepted raised limits for this change alone.
	Accepted []Acceptance `json:"accepted,omitempty"`
	// ToAccept has, as REGEX=PERCENT, what would accept each change that failed or is missing.
	ToAccept []string `json:"to_accept,omitempty"`
	// Part is set if the gate covers only some shards. Their merge decides.
	Part *GatePart `json:"part,omitempty"`
}

// Acceptance raises the limits on a change of the benchmarks that it matches, and excuses their absence.
type Acceptance struct {
	// Pattern is a regular expression for a benchmark's name, with or without its params.
	Pattern string  `json:"pattern"`
	Percent float64 `json:"percent"`
	// Commit is the one whose trailer Accept-Slowdown gave it. It is absent for the flag --accept.
	Commit string `json:"commit,omitempty"`
}

// GatePart is what a shard's gate knows of the whole plan.
type GatePart struct {
	// Changes counts the plan's limits on a change, which share the rate of false alarms.
	Changes int `json:"changes"`
}

// Rule decides the slowdowns of a run that could look at them after each set of
// processes, and go on measuring if they were undecided.
type Rule struct {
	// Looks is the most times that one slowdown could be looked at. To fail, a slowdown must be past its
	// limit at the error rate 0.05 / Looks^(2/3), at which the intervals of all looks hold 95% of the time.
	Looks int `json:"looks" jsonschema:"minimum=1"`
	// PlainPass is true if the 95% interval is enough to pass, and is the one in each decision.
	// Without it, passing and the decisions have the wider interval too.
	PlainPass bool `json:"plain_pass,omitempty"`
	// LeastLayouts is how many linker layouts a failure short of FarFactor needs, of a program that has them.
	LeastLayouts int `json:"least_layouts,omitempty"`
	// FarFactor, if set, lets a slowdown fail in spite of a warning that withholds its
	// verdict, once the time is surely this many times what the limit allows.
	FarFactor float64 `json:"far_factor,omitempty"`
	// FalseAlarmRate bounds the share of runs in which unchanged code fails. To fail,
	// a slowdown's one-sided p-value must be below this over Looks and over the number
	// of slowdowns decided.
	FalseAlarmRate float64 `json:"false_alarm_rate"`
	// MaxProcesses a side, or Budget of wall time for one benchmark, ended the looking.
	MaxProcesses int           `json:"max_processes"`
	Budget       time.Duration `json:"budget_ns"`
}

// Limit is a key in a thresholds file: something that can be given a ceiling.
type Limit string

// The limits.
const (
	LimitP50        Limit = "p50"
	LimitP95        Limit = "p95"
	LimitP99        Limit = "p99"
	LimitRSS        Limit = "rss"
	LimitPeakRSS    Limit = "peak_rss"
	LimitRSSGrowth  Limit = "rss_growth"
	LimitAllocBytes Limit = "alloc_bytes"
	LimitReadBytes  Limit = "read_bytes"
	LimitWriteBytes Limit = "write_bytes"
	LimitSlowdown   Limit = "slowdown"
	// LimitAllocGrowth is on the rise in allocations per operation, in number or in bytes.
	LimitAllocGrowth Limit = "alloc_growth"
)

// Limits lists every limit, in the order of decisions.
func Limits() []Limit {
	return []Limit{LimitP50, LimitP95, LimitP99, LimitRSS, LimitPeakRSS, LimitRSSGrowth, LimitAllocBytes, LimitReadBytes, LimitWriteBytes, LimitSlowdown, LimitAllocGrowth}
}

// Unit is what the numbers of a threshold or decision count.
type Unit string

// The units.
const (
	UnitNs      Unit = "ns"
	UnitBytes   Unit = "bytes"
	UnitPercent Unit = "percent"
)

// Unit is that of the limit's ceiling.
func (l Limit) Unit() Unit {
	switch l {
	case LimitP50, LimitP95, LimitP99:
		return UnitNs
	case LimitSlowdown, LimitAllocGrowth:
		return UnitPercent
	default:
		return UnitBytes
	}
}

// Threshold is one ceiling in a thresholds file. Where several reach the same
// contender and limit, the winner is the first to name the benchmark, to name
// more params, to name the runtime, to name the platform, or to be lower.
type Threshold struct {
	// Platform is "*" or such as "linux/amd64".
	Platform string `json:"platform"`
	// Benchmark is "*" or a name, followed by any of its params: "sieve n=5000".
	Benchmark string `json:"benchmark"`
	// Runtime is absent for every runtime.
	Runtime string `json:"runtime,omitempty"`
	Limit   Limit  `json:"limit" jsonschema:"enum=p50,enum=p95,enum=p99,enum=rss,enum=peak_rss,enum=rss_growth,enum=alloc_bytes,enum=read_bytes,enum=write_bytes,enum=slowdown,enum=alloc_growth"`
	// Ceiling is in ns, bytes or percent. It is absent where the file says
	// "none", which lifts a wider threshold.
	Ceiling *float64 `json:"ceiling,omitempty"`
}

// Outcome is a decision in one word.
type Outcome string

// The outcomes.
const (
	OutcomePass Outcome = "pass"
	OutcomeFail Outcome = "fail"
	// OutcomeInconclusive means that a slowdown's interval straddles its ceiling, or
	// that its samples cannot be trusted to decide.
	OutcomeInconclusive Outcome = "inconclusive"
)

// Population says what a percentile or a growth was taken of.
type Population string

// The populations.
const (
	OfSingleCalls Population = "single calls"
	OfBatchMeans  Population = "batch means"
	// OfSamples is for a harness that did not say how many calls a sample held.
	OfSamples        Population = "samples"
	OfAllocations    Population = "allocations"
	OfAllocatedBytes Population = "allocated bytes"
)

// Decision is one limit held against one contender.
type Decision struct {
	Benchmark string `json:"benchmark"`
	Params    Params `json:"params,omitempty"`
	Runtime   string `json:"runtime"`
	Limit     Limit  `json:"limit" jsonschema:"enum=p50,enum=p95,enum=p99,enum=rss,enum=peak_rss,enum=rss_growth,enum=alloc_bytes,enum=read_bytes,enum=write_bytes,enum=slowdown,enum=alloc_growth"`
	// Threshold is an index into the gate's thresholds.
	Threshold int `json:"threshold"`
	// Of is set for percentiles and alloc_growth.
	Of Population `json:"of,omitempty" jsonschema:"enum=single calls,enum=batch means,enum=samples,enum=allocations,enum=allocated bytes"`
	// Unit is that of Ceiling, Measured, Interval and Margin.
	Unit     Unit    `json:"unit" jsonschema:"enum=ns,enum=bytes,enum=percent"`
	Ceiling  float64 `json:"ceiling"`
	Measured float64 `json:"measured"`
	// Interval is set for a limit in percent.
	Interval *Interval `json:"interval,omitempty"`
	// Margin is Ceiling minus Measured: negative when the ceiling is exceeded.
	Margin  float64 `json:"margin"`
	Outcome Outcome `json:"outcome" jsonschema:"enum=pass,enum=fail,enum=inconclusive"`
	// Advice says what the figures do not show.
	Advice string `json:"advice,omitempty"`
}

// Title is the benchmark's name with its params, as for a result.
func (d *Decision) Title() string {
	return (&Result{Benchmark: d.Benchmark, Params: d.Params}).Title()
}
