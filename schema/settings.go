package schema

import "time"

// Settings are those in effect after preset, suite and flags were combined. An
// imported report has only Outliers, Correction and MarginPct. The YAML names are the keys
// of a preset and of a suite's settings.
type Settings struct {
	Preset string `json:"preset,omitempty" yaml:"-"`

	// WarmupMode is adaptive, cv or fixed.
	WarmupMode WarmupMode `json:"warmup_mode,omitempty" yaml:"warmup_mode"`
	// WarmupIterations is the length of a fixed warm-up.
	WarmupIterations int `json:"warmup_iterations,omitempty" yaml:"warmup_iterations"`
	// WarmupTimeout ends a cv warm-up, and an adaptive one that shows no sign of being cold.
	WarmupTimeout time.Duration `json:"warmup_timeout_ns,omitempty" yaml:"warmup_timeout"`
	// WarmupCap ends an adaptive warm-up in any case. A warmup_timeout that is given alone sets both.
	WarmupCap time.Duration `json:"warmup_cap_ns,omitempty" yaml:"warmup_cap"`
	// TargetCVPct is the coefficient of variation at which a cv warm-up ends.
	TargetCVPct float64 `json:"target_cv_pct,omitempty" yaml:"target_cv_pct"`

	// Processes is the least number of fresh processes per contender.
	Processes int `json:"processes,omitempty" yaml:"processes"`
	// MaxProcesses is the most.
	MaxProcesses int `json:"max_processes,omitempty" yaml:"max_processes"`
	// Samples is the number of measured batches per process. It is exact only if
	// MinSamples equals it; otherwise a process that stalls now and then gets more.
	Samples int `json:"samples,omitempty" yaml:"samples"`
	// MinSamples is how far Samples may shrink when single calls are slow.
	MinSamples int `json:"min_samples,omitempty" yaml:"min_samples"`
	// SampleTime is the length that a batch is calibrated to.
	SampleTime time.Duration `json:"sample_time_ns,omitempty" yaml:"sample_time"`
	// ProcessTime is the longest that a process is measured in order to span
	// several collections or stalls.
	ProcessTime time.Duration `json:"process_time_ns,omitempty" yaml:"process_time"`
	// TurnTime fixes the length of a turn. Without it, warm-up decides.
	TurnTime time.Duration `json:"turn_time_ns,omitempty" yaml:"turn_time"`
	// TargetWidthPct is the half-width of the intervals at which sampling stops.
	TargetWidthPct float64 `json:"target_width_pct,omitempty" yaml:"target_width_pct"`
	// Budget is the wall time per contender after which no process is added
	// beyond the least number.
	Budget time.Duration `json:"budget_ns,omitempty" yaml:"budget"`
	// Timeout is how long a child may take to answer one request.
	Timeout time.Duration `json:"timeout_ns,omitempty" yaml:"timeout"`
	// Schedule is paired or sequential.
	Schedule Schedule `json:"schedule,omitempty" yaml:"schedule"`
	// DiscardRounds is the number of first rounds that count as warm-up.
	DiscardRounds int `json:"discard_rounds,omitempty" yaml:"discard_rounds"`
	// CollectEachRound forces an untimed collection before every turn.
	CollectEachRound bool `json:"collect_each_round,omitempty" yaml:"collect_each_round"`
	// LatencyCalls is the number of calls that each process times one by one.
	LatencyCalls int `json:"latency_calls,omitempty" yaml:"latency_calls"`
	// CPUs is how many each process may use. The default is all.
	CPUs int `json:"cpus,omitempty" yaml:"cpus"`
	// Memory is how much each process may use, such as 512MiB.
	Memory string `json:"memory,omitempty" yaml:"memory"`
	// MemoryByCgroup is true if the system enforced that. Otherwise the runtimes were only told.
	MemoryByCgroup bool `json:"memory_by_cgroup,omitempty" yaml:"-"`

	// Outliers is iqr, mad, zscore, grubbs or none.
	Outliers OutlierMethod `json:"outliers" yaml:"outliers"`
	// Correction is how verdicts allow for their number: benjamini-hochberg or holm. A report without one used holm.
	Correction Correction `json:"correction,omitempty" yaml:"correction"`
	// MarginPct is the difference within which two times count as the same.
	MarginPct float64 `json:"margin_pct" yaml:"margin_pct"`
}

// WarmupMode is the rule that ends a warm-up.
type WarmupMode string

// The warm-up modes.
const (
	ModeAdaptive WarmupMode = "adaptive"
	ModeCV       WarmupMode = "cv"
	ModeFixed    WarmupMode = "fixed"
)

// Choices lists the valid values.
func (WarmupMode) Choices() []string { return []string{"adaptive", "cv", "fixed"} }

// Schedule is how the processes of a set share the machine.
type Schedule string

// The schedules.
const (
	SchedulePaired     Schedule = "paired"
	ScheduleSequential Schedule = "sequential"
)

// Choices lists the valid values.
func (Schedule) Choices() []string { return []string{"paired", "sequential"} }

// OutlierMethod selects the filter that shapes the descriptive statistics.
type OutlierMethod string

// The outlier methods.
const (
	OutliersIQR    OutlierMethod = "iqr"
	OutliersMAD    OutlierMethod = "mad"
	OutliersZScore OutlierMethod = "zscore"
	OutliersGrubbs OutlierMethod = "grubbs"
	OutliersNone   OutlierMethod = "none"
)

// Choices lists the valid values.
func (OutlierMethod) Choices() []string { return []string{"iqr", "mad", "zscore", "grubbs", "none"} }

// Correction is the rule by which verdicts allow for the number of comparisons.
type Correction string

// The corrections. Where nothing differs, both give any false verdict 5% of the time.
const (
	// CorrectionBH keeps the expected share of false verdicts among all verdicts at 5%.
	CorrectionBH Correction = "benjamini-hochberg"
	// CorrectionHolm keeps the chance of any false verdict at 5%.
	CorrectionHolm Correction = "holm"
)

// Choices lists the valid values.
func (Correction) Choices() []string { return []string{"benjamini-hochberg", "holm"} }
