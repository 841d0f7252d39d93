package validate

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// growthWindow is the number of a process's first samples that rss_growth covers.
const growthWindow = 30

func addResources(summary *schema.Summary, processes []schema.Process, cores int) {
	var samples, ops, elapsed float64
	sums, holders := map[schema.Metric]float64{}, map[schema.Metric]int{}
	sized := true
	for i := range processes {
		list := batches(&processes[i].Samples)
		for _, batch := range list {
			samples, ops, elapsed = samples+batch.times, ops+batch.times*batch.size, elapsed+batch.times*batch.total
		}
		for metric, column := range processes[i].Samples.Readings {
			sum := sums[metric]
			for j, reading := range column {
				sum += reading * list[j].times
			}
			sums[metric] = sum
			holders[metric]++
		}
		sized = sized && len(processes[i].Samples.Ops) > 0
	}
	total := func(metric schema.Metric) float64 {
		if holders[metric] < len(processes) {
			return math.NaN()
		}
		return sums[metric]
	}
	summary.Resources = schema.Resources{
		GCCount: finite(total(schema.GCCount)), GCPauseNs: finite(total(schema.GCPauseNs)), GCPerSample: finite(total(schema.GCCount) / samples),
		AllocBytes: finite(total(schema.AllocBytes) / ops), ReadBytes: finite(total(schema.ReadBytes) / ops),
		WriteBytes: finite(total(schema.WriteBytes) / ops), OtherBytes: finite(total(schema.OtherBytes) / ops),
		Cycles: finite(total(schema.Cycles) / ops), Instructions: finite(total(schema.Instructions) / ops),
		IPC: finite(total(schema.Instructions) / total(schema.Cycles)), CPI: finite(total(schema.Cycles) / total(schema.Instructions)),
	}
	if capacity := elapsed * float64(cores); capacity != 0 {
		summary.CPUPct = finite(percent(total(schema.CPUNs), capacity))
	}
	if sized {
		summary.OpsPerSample, summary.SampleNs = finite(ops/samples), finite(elapsed/samples)
	}
	if holders[schema.RSSBytes] == len(processes) {
		summary.RSSBytes, summary.RSSGrowthBytes = resident(processes)
	}
	summary.PeakRSSBytes = peak(processes)
}

func resident(processes []schema.Process) (highest, growth *float64) {
	var level, rise float64
	for i := range processes {
		levels := processes[i].Samples.Readings[schema.RSSBytes]
		level = max(level, slices.Max(levels))
		window := levels[:min(len(levels), growthWindow)]
		for j, from := range window {
			rise = max(rise, slices.Max(window[j:])-from)
		}
	}
	return &level, &rise
}

func peak(processes []schema.Process) *float64 {
	highest := 0.0
	for _, process := range processes {
		if process.PeakRSSBytes == nil {
			return nil
		}
		highest = max(highest, *process.PeakRSSBytes)
	}
	return &highest
}

func percent(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return min(notNegative(part/whole*100), 100)
}

// usage totals some rows of a stress monitor's series.
type usage struct {
	rows                                 int
	length, target, others, busy, total  float64
	byteNanoseconds, mostBytes, mostBusy float64
}

// usageOf covers the rows that lie wholly between two times.
func usageOf(series schema.LoadSeries, from, to, cores float64) usage {
	var u usage
	start := 0.0
	for i, end := range series.AtNs {
		if length := end - start; start >= from && end <= to {
			u.rows++
			u.length += length
			u.target += series.CPUNs[i]
			u.others += series.OthersNs[i]
			u.busy += series.BusyNs[i]
			u.total += series.TotalNs[i]
			u.byteNanoseconds += series.RSSBytes[i] * length
			u.mostBytes = max(u.mostBytes, series.RSSBytes[i])
			u.mostBusy = max(u.mostBusy, percent(series.CPUNs[i], length*cores))
		}
		start = end
	}
	return u
}

func summarizeLoad(load *schema.Load) *schema.LoadSummary {
	cores := float64(load.Cores)
	steady := usageOf(load.Series, load.RampUpNs, load.DurationNs-load.RampDownNs, cores)
	if steady.rows == 0 {
		return nil
	}
	summary := &schema.LoadSummary{
		Samples: steady.rows, CPUPct: percent(steady.target, steady.length*cores), MaxCPUPct: steady.mostBusy,
		MeanRSSBytes: steady.byteNanoseconds / steady.length, MaxRSSBytes: steady.mostBytes,
		MachineCPUPct: percent(steady.busy, steady.total), OthersCPUPct: percent(steady.others, steady.length*cores),
	}
	background := 0.0
	if idle := usageOf(load.Background, 0, math.Inf(1), cores); idle.rows > 0 {
		background = notNegative(percent(idle.busy, idle.total) - percent(idle.others, idle.length*cores) - percent(idle.target, idle.length*cores))
		summary.BackgroundCPUPct = &background
	}
	summary.NetCPUPct = notNegative(summary.MachineCPUPct - summary.OthersCPUPct - background)
	return summary
}
