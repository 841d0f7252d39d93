package schema

import "time"

// Process is one fresh child and the samples that it gave. For a whole command,
// where every sample is a launch, it is a block of launches.
type Process struct {
	// Set numbers, from 0, the processes that were measured together.
	Set int `json:"set"`
	// Layout numbers, from 1, the arrangement of the program's code that it ran. It is
	// absent where the code lies as the linker left it.
	Layout int     `json:"layout,omitempty"`
	Warmup *Warmup `json:"warmup,omitempty"`
	// Pace says what decided the length of its set's turns.
	Pace Pace `json:"pace,omitempty" jsonschema:"enum=plain,enum=bursts,enum=cooling,enum=wall-clock"`
	// Turns is the plan that the first set of its case decided on.
	Turns *Turns `json:"turns,omitempty"`
	// Samples are the measured batches, in order unless Unordered.
	Samples Samples `json:"samples"`
	// Unordered is true when a harness sorted its samples, which hides drift.
	Unordered bool `json:"unordered,omitempty"`
	// ColdStartNs is the time from launch to the first result.
	ColdStartNs *float64 `json:"cold_start_ns,omitempty"`
	// ColdStartRSSBytes is the resident memory at that moment.
	ColdStartRSSBytes *float64 `json:"cold_start_rss_bytes,omitempty"`
	// EmptyLoopNs is the harness's own cost per operation. It is never subtracted.
	EmptyLoopNs  *float64 `json:"empty_loop_ns,omitempty"`
	PeakRSSBytes *float64 `json:"peak_rss_bytes,omitempty"`
	// CallsNs are single calls, timed one by one after the samples.
	CallsNs []float64 `json:"calls_ns,omitempty"`
	// InFlight is how many calls were kept under way at once, where that was asked for.
	InFlight int `json:"in_flight,omitempty"`
	// Served is set for a service.
	Served *Served `json:"served,omitempty"`
}

// Warmup holds the iterations that came before measuring.
type Warmup struct {
	End     WarmupEnd `json:"end,omitempty" jsonschema:"enum=fixed,enum=cv,enum=steady,enum=steady-noisy,enum=timeout"`
	Samples Samples   `json:"samples"`
	// Waiting names what had not settled at a timeout.
	Waiting string `json:"waiting,omitempty"`
	// Cold is true if the process was measured while it was still getting faster.
	Cold bool `json:"cold,omitempty"`
	// Shared is true when other processes warmed up at the same time.
	Shared bool `json:"shared,omitempty"`
}

// Turns is how the processes of a set share the machine.
type Turns struct {
	// Samples is the most that a process takes, PerTurn at a time, each about SampleTime long.
	Samples    int           `json:"samples" jsonschema:"minimum=1"`
	PerTurn    int           `json:"per_turn" jsonschema:"minimum=1"`
	SampleTime time.Duration `json:"sample_time_ns" jsonschema:"minimum=1"`
	// Period is the longest time between any contender's collections or stalls, if they matter.
	Period time.Duration `json:"period_ns,omitempty"`
}

// Pace is the reason for the length and number of a set's turns.
type Pace string

// The reasons for a pace.
const (
	// PacePlain is what the settings ask for.
	PacePlain Pace = "plain"
	// PaceBursts was lengthened for a contender's collections or stalls.
	PaceBursts Pace = "bursts"
	// PaceCooling was lengthened because taking turns emptied a contender's caches.
	PaceCooling Pace = "cooling"
	// PaceWallClock is one process after another, because what a contender waits for goes on while it is suspended.
	PaceWallClock Pace = "wall-clock"
)

// WarmupEnd is the reason that a warm-up ended.
type WarmupEnd string

// The reasons that a warm-up ends.
const (
	// WarmupFixed ran a set number of iterations.
	WarmupFixed WarmupEnd = "fixed"
	// WarmupCV met the target coefficient of variation.
	WarmupCV WarmupEnd = "cv"
	// WarmupSteady had a quiet compiler, and a heap and time that had stopped changing.
	WarmupSteady WarmupEnd = "steady"
	// WarmupSteadyNoisy is how the first release marked a WarmupSteady with a high CV.
	WarmupSteadyNoisy WarmupEnd = "steady-noisy"
	// WarmupTimeout never settled.
	WarmupTimeout WarmupEnd = "timeout"
)

// Samples is a table stored by column: entry i of every column that is present
// belongs to sample i. A sample is one timed batch of calls.
type Samples struct {
	// ElapsedNs is the time of each batch, or of one operation if Ops is absent.
	ElapsedNs []float64 `json:"elapsed_ns,omitempty"`
	// Ops is the number of calls in each batch.
	Ops []float64 `json:"ops,omitempty"`
	// Weight is how often each sample occurred, for imported histograms.
	Weight []float64 `json:"weight,omitempty"`
	// Round numbers, from 0, the round in which each sample was taken.
	Round []int `json:"round,omitempty"`
	// Readings has a column for each metric that is known for every sample.
	Readings map[Metric][]float64 `json:"readings,omitempty"`
	// Dropped is not a column. It lists the indexes of samples left out of the
	// headline time because a contender in their round was kept from the CPU.
	Dropped []int `json:"dropped,omitempty"`
}

// Len is the number of rows, whatever their weights.
func (s *Samples) Len() int { return len(s.ElapsedNs) }

// OpsAt is the number of operations that the time and readings of sample i cover.
func (s *Samples) OpsAt(i int) float64 {
	if len(s.Ops) == 0 {
		return 1
	}
	return s.Ops[i]
}

// WeightAt is the number of times that sample i counts.
func (s *Samples) WeightAt(i int) float64 {
	if len(s.Weight) == 0 {
		return 1
	}
	return s.Weight[i]
}

// NsPerOp is the time per operation in sample i.
func (s *Samples) NsPerOp(i int) float64 { return s.ElapsedNs[i] / s.OpsAt(i) }

// Metric names something read along with a sample's time.
type Metric string

// Metrics that are totals over the batch.
const (
	GCCount    Metric = "gc_count"
	GCPauseNs  Metric = "gc_pause_ns"
	AllocBytes Metric = "alloc_bytes"
	// Allocs counts the objects allocated.
	Allocs Metric = "allocs"
	// CPUNs is user plus system time, over all threads.
	CPUNs Metric = "cpu_ns"
	// StarvedNs is time spent waiting for a CPU that another program held.
	StarvedNs    Metric = "starved_ns"
	ReadBytes    Metric = "read_bytes"
	WriteBytes   Metric = "write_bytes"
	OtherBytes   Metric = "other_bytes"
	Cycles       Metric = "cycles"
	Instructions Metric = "instructions"
)

// Metrics that are levels at the end of the batch.
const (
	// Compiled rises, in a unit of the runtime's choosing, while its compiler works.
	Compiled Metric = "compiled"
	// RSSBytes is the resident memory of the process tree.
	RSSBytes Metric = "rss_bytes"
)
