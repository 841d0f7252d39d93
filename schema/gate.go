package schema

// Gate records the thresholds that were applied and what came of them.
type Gate struct {
	Passed    bool       `json:"passed"`
	Decisions []Decision `json:"decisions,omitempty"`
	// Errors lists what kept the gate from being applied in full.
	Errors []string `json:"errors,omitempty"`
}

// Decision is one limit held against one contender.
type Decision struct {
	Benchmark string `json:"benchmark"`
	Params    Params `json:"params,omitempty"`
	Runtime   string `json:"runtime"`
	// Limit is the key in the thresholds file, such as p95.
	Limit string `json:"limit"`
	// Unit is ns, bytes or percent, for Ceiling, Measured and Interval.
	Unit     string    `json:"unit" jsonschema:"enum=ns,enum=bytes,enum=percent"`
	Ceiling  float64   `json:"ceiling"`
	Measured float64   `json:"measured"`
	Interval *Interval `json:"interval,omitempty"`
	Outcome  string    `json:"outcome" jsonschema:"enum=pass,enum=fail,enum=inconclusive"`
}
