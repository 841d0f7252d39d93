package profile

import (
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

var (
	collector = schema.Function{Name: schema.CollectorName, Origin: schema.OriginCollector}
	waiting   = schema.Function{Name: schema.WaitingName, Origin: schema.OriginLibrary}
	// starved is the machine's doing, so it is never a cause.
	starved = schema.Function{Name: schema.StarvedName, Origin: schema.OriginLibrary}
)

// division parts the time per operation of a measured process by what its profiler can see.
type division struct {
	set int
	// These three add up to the time that is the contender's own, and starvedNs is the rest.
	sampledNs, pausedNs, unseenWaitNs, starvedNs float64
	// waitNs is all of its own time without a CPU, and besideNs the CPU time on further cores.
	waitNs, besideNs float64
	// compiled is how much the compiler did per operation, in its own unit.
	compiled float64
	knowsCPU bool
}

func (d *division) totalNs() float64 { return d.sampledNs + d.pausedNs + d.unseenWaitNs }

func (d *division) add(other division, weight float64) {
	d.sampledNs += weight * other.sampledNs
	d.pausedNs += weight * other.pausedNs
	d.unseenWaitNs += weight * other.unseenWaitNs
	d.starvedNs += weight * other.starvedNs
	d.waitNs += weight * other.waitNs
	d.besideNs += weight * other.besideNs
	d.compiled += weight * other.compiled
	d.knowsCPU = other.knowsCPU
}

// divide covers the samples that the time does. Lanes is how many threads can run at once.
func divide(process *schema.Process, profile *schema.Profile, lanes float64, unmeasured map[schema.Metric]string) division {
	samples := &process.Samples
	total := func(column []float64) (sum float64) {
		for i, value := range column {
			if _, dropped := slices.BinarySearch(samples.Dropped, i); !dropped {
				sum += value
			}
		}
		return sum
	}
	ops := max(1, total(samples.Ops))
	perOp := func(metric schema.Metric) float64 { return total(samples.Readings[metric]) / ops }
	timeNs := total(samples.ElapsedNs) / ops
	d := division{set: process.Set, knowsCPU: samples.Readings[schema.CPUNs] != nil && unmeasured[schema.CPUNs] == ""}
	d.starvedNs = min(timeNs, perOp(schema.StarvedNs))
	timeNs -= d.starvedNs
	if levels := samples.Readings[schema.Compiled]; len(levels) > 0 {
		d.compiled = (levels[len(levels)-1] - levels[0]) / ops
	}
	if !profile.SeesCollector {
		d.pausedNs = min(timeNs, perOp(schema.GCPauseNs))
	}
	if d.knowsCPU {
		idleNs := timeNs - perOp(schema.CPUNs)/lanes
		d.waitNs = max(0, min(timeNs-d.pausedNs, idleNs))
		d.besideNs = max(0, -idleNs*lanes)
	}
	// Some of the waiting may be in the samples already.
	if native := nativeShare(profile); native < 1 {
		d.unseenWaitNs = max(0, (d.waitNs-native*(timeNs-d.pausedNs))/(1-native))
	}
	d.sampledNs = max(0, timeNs-d.pausedNs-d.unseenWaitNs)
	return d
}

func nativeShare(profile *schema.Profile) float64 {
	var native, all float64
	for i, process := range profile.Processes {
		native, all = native+process.NativeSamples, all+sum(profile.CPU.Weights[i])
	}
	return native / max(1, all)
}

// Parts divide a time per operation, in nanoseconds, in terms that mean the same on every
// runtime. Those that are known add up to it.
type Parts struct {
	Own, Library, Collector   float64
	Compiler, Kernel, Waiting *float64
	// Beside is no part of the time. It is the CPU time that other cores spent meanwhile.
	Beside *float64
}

func partsOf(c *Contender, mean division) Parts {
	var parts Parts
	for _, call := range c.Time.Calls {
		switch call.Function.Origin {
		case schema.OriginOwn:
			parts.Own += call.Self
		case schema.OriginCollector:
			parts.Collector += call.Self
		default:
			parts.Library += call.Self
		}
	}
	// A profiler books these on the function that was running, which is mostly a library's.
	take := func(wantedNs float64) *float64 {
		takenNs := 0.0
		for _, part := range []*float64{&parts.Library, &parts.Own, &parts.Collector} {
			some := max(0, min(*part, wantedNs-takenNs))
			*part, takenNs = *part-some, takenNs+some
		}
		return &takenNs
	}
	if mean.knowsCPU {
		parts.Waiting, parts.Beside = take(mean.waitNs+mean.starvedNs), &mean.besideNs
	}
	if share := meanOf(c.Profile, func(p schema.ProfiledProcess) *float64 { return p.KernelShare }); share != nil {
		// The collector calls the kernel too, for memory and to wake its threads, so it pays in proportion.
		kernelNs, collectorsNs := *share*(mean.totalNs()-mean.waitNs), 0.0
		if parts.Collector > 0 {
			collectorsNs = parts.Collector * min(1, kernelNs/(parts.Collector+parts.Library))
		}
		parts.Collector -= collectorsNs
		parts.Kernel = new(collectorsNs + *take(kernelNs - collectorsNs))
	}
	// A compiler works on another core, if there is one. Its stray work in a warm process
	// is far cheaper than what a profiler causes, and counts as none.
	if priceNs := meanOf(c.Profile, compilingPriceNs); priceNs != nil {
		if !c.Summary.UpperBound && !slices.ContainsFunc(c.Warnings, func(w schema.Warning) bool { return w.Code == "still-compiling" }) {
			mean.compiled = 0
		}
		parts.Compiler = take(*priceNs*mean.compiled - mean.besideNs)
	}
	return parts
}

func compilingPriceNs(p schema.ProfiledProcess) *float64 {
	if p.CompileNs == nil {
		return nil
	}
	return new(*p.CompileNs / max(1, p.Compiled))
}

// meanOf is over the processes that know the figure, and nil if none does.
func meanOf(profile *schema.Profile, figure func(schema.ProfiledProcess) *float64) *float64 {
	var values []float64
	for _, process := range profile.Processes {
		if value := figure(process); value != nil {
			values = append(values, *value)
		}
	}
	if values == nil {
		return nil
	}
	return new(sum(values) / float64(len(values)))
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}
