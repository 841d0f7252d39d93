package schema

// Metrics of a service's batches, each of which keeps all its connections busy. What
// such a sample has as its time is the CPU time of the server.
const (
	// WallNs is how long the batch lasted.
	WallNs Metric = "wall_ns"
	// GeneratorCPUNs is the CPU time that it took to send the requests and check the responses.
	GeneratorCPUNs Metric = "generator_cpu_ns"
	// FailedRequests counts errors, which are not among the batch's operations.
	FailedRequests Metric = "failed_requests"
)

// WithheldRates is why two latencies get no verdict if they were measured at different rates, as in two runs.
const WithheldRates = "rates-differ"

// Served is how one process of a service met requests that came at a fixed rate.
type Served struct {
	// Rate is in requests a second, over at most that many Connections.
	Rate        float64 `json:"rate" jsonschema:"exclusiveMinimum=0"`
	Connections int     `json:"connections" jsonschema:"minimum=1"`
	// CPUs is how many the server could use, and GeneratorCPUs how many sent the requests.
	CPUs          int `json:"cpus" jsonschema:"minimum=1"`
	GeneratorCPUs int `json:"generator_cpus" jsonschema:"minimum=1"`
	// Latency runs from when a request was due to the end of its response, for those that succeeded.
	Latency Histogram `json:"latency"`
	// Errors counts those that failed, and Unsent those that were given up because the server was too far behind.
	Errors int64 `json:"errors,omitempty"`
	Unsent int64 `json:"unsent,omitempty"`
	// LateP50Ns and LateP99Ns say how long after they were due the generator got to requests.
	LateP50Ns float64 `json:"late_p50_ns"`
	LateP99Ns float64 `json:"late_p99_ns"`
}

// Histogram holds times to three digits, in rising order, and how often each occurred.
type Histogram struct {
	Ns     []float64 `json:"ns,omitempty"`
	Counts []float64 `json:"counts,omitempty"`
}

// WallNs is how long each batch lasted, which only for a service is not its time.
func (s *Samples) WallNs() []float64 {
	if wall := s.Readings[WallNs]; wall != nil {
		return wall
	}
	return s.ElapsedNs
}

// CompilerThreadNs is one unit of Compiled where that is read from the CPU time of a compiler's threads.
const CompilerThreadNs = 5e6

// ServiceSummary describes the load on a service. Its latencies are in the summary's Latency.
type ServiceSummary struct {
	Rate        float64 `json:"rate"`
	Connections int     `json:"connections"`
	// Requests counts all that were measured, at full load and at Rate, and Errors those that failed.
	Requests int64 `json:"requests"`
	Errors   int64 `json:"errors"`
}
