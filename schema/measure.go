package schema

// Measure names a figure by which contenders are compared. For each but capacity, less is better.
type Measure string

// The measures.
const (
	MeasureTime Measure = "time"
	// MeasureCPU is the CPU time of all threads, per operation.
	MeasureCPU Measure = "cpu"
	// MeasureAlloc is the bytes allocated per operation.
	MeasureAlloc Measure = "alloc"
	// MeasureAllocs is the number of allocations per operation.
	MeasureAllocs Measure = "allocs"
	// MeasureRSS is the resident memory of a warm process.
	MeasureRSS Measure = "rss"
	// MeasureStartup is the time from launch to the first result, and MeasureStartupRSS the resident memory then.
	MeasureStartup    Measure = "startup"
	MeasureStartupRSS Measure = "startup-rss"
	// MeasureP50 to MeasureP999 are percentiles of a service's latency at a fixed rate.
	MeasureP50  Measure = "p50"
	MeasureP99  Measure = "p99"
	MeasureP999 Measure = "p999"
	// MeasureCapacity is a service's responses a second at full load.
	MeasureCapacity Measure = "capacity"
)

// Choices lists the valid values.
func (Measure) Choices() []string {
	return []string{"time", "cpu", "alloc", "allocs", "rss", "startup", "startup-rss", "p50", "p99", "p999", "capacity"}
}

// IsTime is also true of the empty measure.
func (m Measure) IsTime() bool { return m == "" || m == MeasureTime }

// IsLatency is true of the percentiles of a service.
func (m Measure) IsLatency() bool { return m == MeasureP50 || m == MeasureP99 || m == MeasureP999 }

// AtStartup says whether the figure is read once from each launch.
func (m Measure) AtStartup() bool { return m == MeasureStartup || m == MeasureStartupRSS }
