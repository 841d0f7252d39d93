package schema

// LoadTarget says whose CPU and memory the stress monitor recorded.
type LoadTarget string

// The targets of the stress monitor. Each stands for a whole process tree.
const (
	// TargetScript is the load script itself.
	TargetScript LoadTarget = "script"
	// TargetPID is a process that was already running.
	TargetPID LoadTarget = "pid"
	// TargetStarted is a process that the suite started before its first script.
	TargetStarted LoadTarget = "started"
)

// Load is what the stress monitor saw while one script ran.
type Load struct {
	// Command is the script's command line.
	Command string     `json:"command"`
	Target  LoadTarget `json:"target" jsonschema:"enum=script,enum=pid,enum=started"`
	// Cores is the number of logical CPUs, which together are 100%.
	Cores int `json:"cores" jsonschema:"minimum=1"`
	// DurationNs is how long the script ran.
	DurationNs float64 `json:"duration_ns"`
	// RampUpNs and RampDownNs are trimmed from its start and end. The steady rows
	// of Series are those that begin at or after RampUpNs and end at or before
	// DurationNs - RampDownNs.
	RampUpNs   float64 `json:"ramp_up_ns"`
	RampDownNs float64 `json:"ramp_down_ns"`
	// Background was taken just before the script began, and Series while it ran.
	Background LoadSeries `json:"background"`
	Series     LoadSeries `json:"series"`
	// Summary is present only in a result whose status is ok.
	Summary *LoadSummary `json:"summary,omitempty"`
}

// LoadSeries is a table stored by column. Row i covers the time from AtNs[i-1],
// or from 0, to AtNs[i]. Rows can differ in length.
type LoadSeries struct {
	AtNs []float64 `json:"at_ns,omitempty"`
	// CPUNs is the CPU time that the target used during the row.
	CPUNs []float64 `json:"cpu_ns,omitempty"`
	// RSSBytes is the target's resident memory at the end of the row.
	RSSBytes []float64 `json:"rss_bytes,omitempty"`
	// OthersNs is the CPU time of all other visible processes during the row.
	OthersNs []float64 `json:"others_ns,omitempty"`
	// BusyNs and TotalNs are the machine's own account of the row, over all cores.
	BusyNs  []float64 `json:"busy_ns,omitempty"`
	TotalNs []float64 `json:"total_ns,omitempty"`
}

// Len is the number of rows.
func (s *LoadSeries) Len() int { return len(s.AtNs) }

// StartAt is the time at which row i begins.
func (s *LoadSeries) StartAt(i int) float64 {
	if i == 0 {
		return 0
	}
	return s.AtNs[i-1]
}

// LoadSummary is derived from the steady rows of a load. Below, Σ sums over
// those rows and length is a row's own. Every percentage is of the whole
// machine and clamped to 0–100.
type LoadSummary struct {
	// Samples counts the steady rows.
	Samples int `json:"samples"`
	// CPUPct is the target's own: ΣCPUNs / (Σlength × Cores).
	CPUPct float64 `json:"cpu_pct"`
	// MaxCPUPct is the same for the busiest single row.
	MaxCPUPct float64 `json:"max_cpu_pct"`
	// MeanRSSBytes is Σ(RSSBytes × length) / Σlength.
	MeanRSSBytes float64 `json:"mean_rss_bytes"`
	MaxRSSBytes  float64 `json:"max_rss_bytes"`

	// MachineCPUPct is ΣBusyNs / ΣTotalNs.
	MachineCPUPct float64 `json:"machine_cpu_pct"`
	// OthersCPUPct is ΣOthersNs / (Σlength × Cores).
	OthersCPUPct float64 `json:"others_cpu_pct"`
	// BackgroundCPUPct is the load that no visible process accounts for: machine
	// less others less target, each as above but over all rows of Background. It
	// is absent when Background has no rows.
	BackgroundCPUPct *float64 `json:"background_cpu_pct,omitempty"`
	// NetCPUPct is MachineCPUPct less OthersCPUPct and BackgroundCPUPct.
	NetCPUPct float64 `json:"net_cpu_pct"`
}
