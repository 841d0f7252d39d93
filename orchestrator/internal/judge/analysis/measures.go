package analysis

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

// yardstick says how one measure is read.
type yardstick struct {
	// ofProcess gives nil where the measure is unknown.
	ofProcess func(*schema.Process) *float64
	// ofAll, if set, takes its place, for a measure that no process gives alone.
	ofAll func([]schema.Process) []float64
	// ofLaunches, where a result has any, takes the place of the processes.
	ofLaunches func(*schema.Launches) []float64
	// needs is a reading without which the values are wrong, if the result lists it as unmeasured.
	needs schema.Metric
	// nothing is the mean below which a contender is compared as having none at all.
	nothing float64
	// alwaysCompared measures get a verdict whatever the report's metric is.
	alwaysCompared bool
	// moreIsBetter turns the verdicts and the ranking around.
	moreIsBetter bool
	// spoiledBy, if set, finds what keeps this measure of a service from getting a verdict.
	spoiledBy func([]schema.Process) *schema.Warning
}

// noAllocations is to their count what schema.NoAllocation is to their bytes.
const noAllocations = 0.01

// yardsticks has an entry for each of schema.Measure's choices.
var yardsticks = map[schema.Measure]yardstick{
	schema.MeasureTime:   {ofProcess: func(p *schema.Process) *float64 { return known(processTime(&p.Samples).Value) }, alwaysCompared: true},
	schema.MeasureCPU:    {ofProcess: perOperation(schema.CPUNs), needs: schema.CPUNs},
	schema.MeasureAlloc:  {ofProcess: perOperation(schema.AllocBytes), nothing: schema.NoAllocation, alwaysCompared: true},
	schema.MeasureAllocs: {ofProcess: perOperation(schema.Allocs), nothing: noAllocations, alwaysCompared: true},
	schema.MeasureRSS:    {ofProcess: meanResident},
	schema.MeasureStartup: {
		ofProcess:  func(p *schema.Process) *float64 { return p.ColdStartNs },
		ofLaunches: func(l *schema.Launches) []float64 { return l.ColdStartNs },
	},
	schema.MeasureStartupRSS: {
		ofProcess:  func(p *schema.Process) *float64 { return p.ColdStartRSSBytes },
		ofLaunches: func(l *schema.Launches) []float64 { return l.RSSBytes },
	},
	schema.MeasureP50:      {ofAll: latencyAt(500), spoiledBy: overloaded},
	schema.MeasureP99:      {ofAll: latencyAt(990), spoiledBy: overloaded},
	schema.MeasureP999:     {ofAll: latencyAt(999), spoiledBy: overloaded},
	schema.MeasureCapacity: {ofProcess: capacityOf, moreIsBetter: true, spoiledBy: generatorBound},
}

// orTime also stands in for a measure that only a later release knows.
func orTime(measure schema.Measure) schema.Measure {
	if _, found := yardsticks[measure]; found {
		return measure
	}
	return schema.MeasureTime
}

// perOperation reads a total, over the samples that the time covers.
func perOperation(metric schema.Metric) func(*schema.Process) *float64 {
	return func(p *schema.Process) *float64 { return rateOf(&p.Samples, metric, opsOf(&p.Samples)) }
}

// meanResident is not the highest level, which would grow with the number of samples.
func meanResident(p *schema.Process) *float64 {
	return rateOf(&p.Samples, schema.RSSBytes, slices.Repeat([]float64{1}, p.Samples.Len()))
}

func rateOf(samples *schema.Samples, metric schema.Metric, sizes []float64) *float64 {
	if len(samples.Readings[metric]) == 0 {
		return nil
	}
	return known(stats.Rate(samples.Readings[metric], sizes, countedWeights(samples)).Value)
}
