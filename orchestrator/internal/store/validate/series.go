package validate

import (
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// doubtCodes take a verdict away. The first doubtsOfBoth do so even if both sides have them.
var doubtCodes = []string{"unsettled", "wall-clock", "implausible-time", "result-changed", "state-consumed"}

const doubtsOfBoth = 3

// series is what the processes, or the launches, of a result gave for one measure.
type series struct {
	*schema.Result
	measure    schema.Measure
	values     []float64
	sets       []int
	ofLaunches bool
	mean       estimate
	doubts     map[string]bool
	comparison *schema.Comparison
}

func (s *series) nothing() bool {
	return s.measure == schema.MeasureAlloc && s.mean.value < schema.NoAllocation
}

func (s *series) dividable() bool { return s.nothing() || s.mean.value > 0 }

// seriesOf has an entry for each result, which is nil where the measure is unknown.
// times go with the results, and are needed only for time.
func seriesOf(report *schema.Report, measure schema.Measure, times []estimate) []*series {
	all := make([]*series, len(report.Results))
	for i := range report.Results {
		result := &report.Results[i]
		if result.Summary == nil {
			continue
		}
		s := &series{Result: result, measure: measure, doubts: doubtsOf(result, measure)}
		if s.collect(); len(s.values) == 0 {
			continue
		}
		if all[i], s.mean = s, tallyOf(s.values).mean(); measure == schema.MeasureTime {
			s.mean = times[i]
		}
	}
	return all
}

func doubtsOf(result *schema.Result, measure schema.Measure) map[string]bool {
	if measure.AtStartup() {
		return nil
	}
	doubts := map[string]bool{}
	for _, note := range result.Notes {
		doubts[note.Code] = true
	}
	doubts["unsettled"] = result.Summary.UpperBound
	return doubts
}

func (s *series) collect() {
	if s.Launches != nil {
		s.values = map[schema.Measure][]float64{schema.MeasureStartup: s.Launches.ColdStartNs, schema.MeasureStartupRSS: s.Launches.RSSBytes}[s.measure]
	}
	if s.ofLaunches = len(s.values) > 0; s.ofLaunches {
		for round := range s.values {
			s.sets = append(s.sets, round)
		}
		return
	}
	for i := range s.Processes {
		value := s.ofProcess(i)
		if value == nil {
			s.values = nil
			return
		}
		s.values, s.sets = append(s.values, *value), append(s.sets, s.Processes[i].Set)
	}
}

func (s *series) ofProcess(i int) *float64 {
	process := &s.Processes[i]
	switch s.measure {
	case schema.MeasureTime:
		return &s.Summary.ProcessTimesNs[i]
	case schema.MeasureStartup:
		return process.ColdStartNs
	case schema.MeasureStartupRSS:
		return process.ColdStartRSSBytes
	case schema.MeasureCPU:
		if _, mixed := s.Unmeasured[schema.CPUNs]; mixed {
			return nil
		}
		return finite(average(&process.Samples, schema.CPUNs))
	case schema.MeasureAlloc:
		return finite(average(&process.Samples, schema.AllocBytes))
	default:
		return finite(average(&process.Samples, schema.RSSBytes))
	}
}

// average is per operation for a total, and per sample for resident memory.
func average(samples *schema.Samples, metric schema.Metric) float64 {
	column := samples.Readings[metric]
	if len(column) == 0 {
		return math.NaN()
	}
	list := batches(samples)
	for _, dropped := range samples.Dropped {
		list[dropped].times = 0
	}
	var above, below float64
	for i, batch := range list {
		if metric == schema.RSSBytes {
			batch.size = 1
		}
		above, below = above+batch.times*column[i], below+batch.times*batch.size
	}
	return above / below
}
