package analysis

import (
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// growthSamples fixes the span of rss_growth, so that it does not depend on how
// long sampling went on.
const growthSamples = 30

// resourcesOf carries what is unknown as NaN until it is stored. A metric is
// unknown if any process lacks it.
func resourcesOf(processes []schema.Process, cores int) schema.Resources {
	extent := extentOf(processes)
	perOp := func(metric schema.Metric) *float64 { return known(totalOf(processes, metric) / extent.ops) }
	collections := totalOf(processes, schema.GCCount)
	cycles, instructions := totalOf(processes, schema.Cycles), totalOf(processes, schema.Instructions)
	resources := schema.Resources{
		GCCount:      known(collections),
		GCPerSample:  known(collections / extent.samples),
		GCPauseNs:    known(totalOf(processes, schema.GCPauseNs)),
		AllocBytes:   perOp(schema.AllocBytes),
		Allocs:       perOp(schema.Allocs),
		ReadBytes:    perOp(schema.ReadBytes),
		WriteBytes:   perOp(schema.WriteBytes),
		OtherBytes:   perOp(schema.OtherBytes),
		Cycles:       perOp(schema.Cycles),
		Instructions: perOp(schema.Instructions),
		IPC:          known(instructions / cycles),
		CPI:          known(cycles / instructions),
	}
	if busy := known(100 * totalOf(processes, schema.CPUNs) / (extent.elapsedNs * float64(cores))); busy != nil {
		resources.CPUPct = known(min(100, max(0, *busy)))
	}
	var observed, growth, peak float64
	for i := range processes {
		highest, rise := residentOf(processes[i].Samples.Readings[schema.RSSBytes])
		observed, growth = max(observed, highest), max(growth, rise)
		if processPeak := processes[i].PeakRSSBytes; processPeak != nil {
			peak = max(peak, *processPeak)
		} else {
			peak = math.NaN()
		}
	}
	resources.RSSBytes, resources.RSSGrowthBytes, resources.PeakRSSBytes = known(observed), known(growth), known(peak)
	return resources
}

func residentOf(levels []float64) (highest, rise float64) {
	if len(levels) == 0 {
		return math.NaN(), math.NaN()
	}
	lowest := levels[0]
	for i, level := range levels {
		highest, lowest = max(highest, level), min(lowest, level)
		if i < growthSamples {
			rise = max(rise, level-lowest)
		}
	}
	return highest, rise
}

// extent totals all measured samples, dropped ones too.
type extent struct{ samples, ops, elapsedNs float64 }

func extentOf(processes []schema.Process) extent {
	var e extent
	for p := range processes {
		samples := &processes[p].Samples
		for i, elapsed := range samples.WallNs() {
			weight := samples.WeightAt(i)
			e.samples += weight
			e.ops += weight * samples.OpsAt(i)
			e.elapsedNs += weight * elapsed
		}
	}
	return e
}

// totalOf is NaN unless every process has the metric.
func totalOf(processes []schema.Process, metric schema.Metric) float64 {
	total := 0.0
	for p := range processes {
		samples := &processes[p].Samples
		readings := samples.Readings[metric]
		if len(readings) == 0 {
			return math.NaN()
		}
		for i, reading := range readings {
			total += samples.WeightAt(i) * reading
		}
	}
	return total
}
