package schema

// Load is what the stress monitor saw while one script ran.
type Load struct {
	DurationNs float64 `json:"duration_ns"`
}
