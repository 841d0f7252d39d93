package analysis

import (
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// sums are those of some rows of a series.
type sums struct {
	rows                       int
	lengthNs, cpuNs, othersNs  float64
	busyNs, totalNs, rssByteNs float64
	maxRSSBytes, maxCPUShare   float64
}

// sumRows adds up the rows that lie wholly between two times.
func sumRows(series *schema.LoadSeries, fromNs, toNs float64) sums {
	var s sums
	for i, end := range series.AtNs {
		start := series.StartAt(i)
		if start < fromNs || end > toNs {
			continue
		}
		s.rows++
		s.lengthNs += end - start
		s.cpuNs += series.CPUNs[i]
		s.othersNs += series.OthersNs[i]
		s.busyNs += series.BusyNs[i]
		s.totalNs += series.TotalNs[i]
		s.rssByteNs += series.RSSBytes[i] * (end - start)
		s.maxRSSBytes = max(s.maxRSSBytes, series.RSSBytes[i])
		s.maxCPUShare = max(s.maxCPUShare, series.CPUNs[i]/(end-start))
	}
	return s
}

// shares gives the percentages of the target, the other processes and the machine.
func (s sums) shares(cores int) (target, others, machine float64) {
	capacityNs := s.lengthNs * float64(cores)
	return clamp(100 * s.cpuNs / capacityNs), clamp(100 * s.othersNs / capacityNs), clamp(100 * s.busyNs / s.totalNs)
}

func clamp(pct float64) float64 { return min(max(pct, 0), 100) }

// SummarizeLoad describes a load script between its ramps. It returns nil when trimming leaves nothing.
func SummarizeLoad(load *schema.Load) *schema.LoadSummary {
	steady := sumRows(&load.Series, load.RampUpNs, load.DurationNs-load.RampDownNs)
	if steady.totalNs == 0 {
		return nil
	}
	summary := &schema.LoadSummary{
		Samples:      steady.rows,
		MaxCPUPct:    clamp(100 * steady.maxCPUShare / float64(load.Cores)),
		MeanRSSBytes: steady.rssByteNs / steady.lengthNs,
		MaxRSSBytes:  steady.maxRSSBytes,
	}
	summary.CPUPct, summary.OthersCPUPct, summary.MachineCPUPct = steady.shares(load.Cores)
	var background float64
	if before := sumRows(&load.Background, 0, math.Inf(1)); before.totalNs > 0 {
		target, others, machine := before.shares(load.Cores)
		background = clamp(machine - others - target)
		summary.BackgroundCPUPct = &background
	}
	summary.NetCPUPct = clamp(summary.MachineCPUPct - summary.OthersCPUPct - background)
	return summary
}
