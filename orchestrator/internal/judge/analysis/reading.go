package analysis

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// reading is one measure of one result, with a value for each process or launch.
type reading struct {
	*schema.Result
	measure schema.Measure
	values  []float64
	// sets number what was measured together: sets of processes or, if launched, rounds of launches.
	sets     []int
	launched bool
	mean     stats.Estimate

	// comparison and contrast are with the baseline.
	comparison *schema.Comparison
	contrast   contrast
}

func readingsOf(results []*schema.Result, measure schema.Measure) []*reading {
	var readings []*reading
	for _, result := range results {
		if r := read(result, measure); r != nil {
			readings = append(readings, r)
		}
	}
	return readings
}

// read gives nil where the measure is unknown.
func read(result *schema.Result, measure schema.Measure) *reading {
	if result.Status != schema.StatusOK || result.Summary == nil || measure == schema.MeasureCPU && result.Unmeasured[schema.CPUNs] != "" {
		return nil
	}
	r := &reading{Result: result, measure: measure, values: launchValues(result.Launches, measure)}
	for round := range r.values {
		r.sets, r.launched = append(r.sets, round), true
	}
	if !r.launched {
		if r.values = result.Summary.ProcessTimesNs; measure != schema.MeasureTime {
			r.values = ProcessValues(result.Processes, measure)
		}
		for i := range result.Processes {
			r.sets = append(r.sets, result.Processes[i].Set)
		}
	}
	if len(r.values) == 0 || len(r.values) != len(r.sets) {
		return nil
	}
	if r.mean = stats.Mean(r.values); measure == schema.MeasureTime && len(r.values) == 1 {
		r.mean = processTime(&result.Processes[0].Samples)
	}
	return r
}

func (r *reading) isZero() bool {
	return r.measure == schema.MeasureAlloc && r.mean.Value < schema.NoAllocation
}

// comparable is false for a time or a size of zero, which only a coarse counter gives.
func (r *reading) comparable() bool { return r.mean.Value > 0 || r.isZero() }

func launchValues(launches *schema.Launches, measure schema.Measure) []float64 {
	switch {
	case launches == nil || !measure.AtStartup():
		return nil
	case measure == schema.MeasureStartup:
		return launches.ColdStartNs
	}
	return launches.RSSBytes
}

// ProcessValues gives each process's value of a measure, or nil if any lacks it.
func ProcessValues(processes []schema.Process, measure schema.Measure) []float64 {
	var values []float64
	for i := range processes {
		value := processValue(&processes[i], measure)
		if value == nil {
			return nil
		}
		values = append(values, *value)
	}
	return values
}

func processValue(process *schema.Process, measure schema.Measure) *float64 {
	samples := &process.Samples
	switch measure {
	case schema.MeasureStartup:
		return process.ColdStartNs
	case schema.MeasureStartupRSS:
		return process.ColdStartRSSBytes
	case schema.MeasureCPU:
		return known(perOperation(samples, samples.Readings[schema.CPUNs]))
	case schema.MeasureAlloc:
		return known(perOperation(samples, samples.Readings[schema.AllocBytes]))
	case schema.MeasureRSS:
		// The mean level, since the highest would grow with the number of samples.
		levels := samples.Readings[schema.RSSBytes]
		if len(levels) == 0 {
			return nil
		}
		return known(stats.Rate(levels, slices.Repeat([]float64{1}, len(levels)), countedWeights(samples)).Value)
	default:
		return known(processTime(samples).Value)
	}
}

// perOperation covers the samples that the time does. It is NaN without totals.
func perOperation(samples *schema.Samples, totals []float64) float64 {
	if len(totals) == 0 {
		return math.NaN()
	}
	return stats.Rate(totals, opsOf(samples), countedWeights(samples)).Value
}

func processTime(samples *schema.Samples) stats.Estimate {
	return stats.Rate(samples.ElapsedNs, opsOf(samples), countedWeights(samples))
}

func opsOf(samples *schema.Samples) []float64 {
	ops := make([]float64, samples.Len())
	for i := range ops {
		ops[i] = samples.OpsAt(i)
	}
	return ops
}

// countedWeights are zero for the samples that were dropped.
func countedWeights(samples *schema.Samples) []float64 {
	weights := make([]float64, samples.Len())
	for i := range weights {
		weights[i] = samples.WeightAt(i)
	}
	for _, i := range samples.Dropped {
		weights[i] = 0
	}
	return weights
}
