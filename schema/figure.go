package schema

// Figure is a contender's value of a measure other than time, in nanoseconds, bytes or a count.
type Figure struct {
	Measure Measure `json:"measure"`
	// Value is the mean over Count processes or launches. Its Interval needs several.
	Value    float64   `json:"value"`
	Interval *Interval `json:"interval,omitempty"`
	Count    int       `json:"count"`
	// Comparison is set for the report's Metric, and for allocations. Its verdict is faster for less, and slower for more.
	Comparison *Comparison `json:"comparison,omitempty"`
}

// NoAllocation is the bytes per operation below which a contender is compared as
// allocating nothing. A ratio of such traces would be one of the harnesses' own garbage.
const NoAllocation = 0.5

// Figure is nil where the measure is unknown, and for time.
func (r *Result) Figure(measure Measure) *Figure {
	for i := range r.Figures {
		if r.Figures[i].Measure == measure {
			return &r.Figures[i]
		}
	}
	return nil
}

// ComparisonBy relates a result to its baseline by any measure. The empty one is time.
func (r *Result) ComparisonBy(measure Measure) *Comparison {
	if measure.IsTime() {
		return r.Comparison
	}
	if figure := r.Figure(measure); figure != nil {
		return figure.Comparison
	}
	return nil
}

// Scaling relates a contender's throughput to its own with the fewest threads measured.
type Scaling struct {
	// Baseline names the runtime with those threads, which may be this one.
	Baseline string `json:"baseline"`
	// SpeedUp is this throughput over the baseline's. Its Interval needs several processes on each side.
	SpeedUp  float64   `json:"speed_up"`
	Interval *Interval `json:"interval,omitempty"`
	// Efficiency is SpeedUp over the ratio of the thread counts.
	Efficiency float64 `json:"efficiency"`
	// Withheld is the code of the warning for which the speed-up is not to be used.
	Withheld string `json:"withheld,omitempty"`
}
