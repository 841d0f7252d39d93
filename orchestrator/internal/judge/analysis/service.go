package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// leastBeyond is how many requests must lie beyond a percentile for it to be shown.
	leastBeyond = 5
	// serviceFigures is how many a service has beside its time. Chance must not pick one of them.
	serviceFigures = 6
	// busyShare of its CPUs makes a process the limit, and below idleShare it surely is not.
	busyShare, idleShare = 0.85, 0.5
	// lateShare of a latency may be the generator's own delay.
	lateShare = 0.25
)

func isService(processes []schema.Process) bool {
	return len(processes) > 0 && !slices.ContainsFunc(processes, func(p schema.Process) bool { return p.Served == nil })
}

// responses are the latencies of some processes together. A request that got no good
// response counts as slower than all that did.
type responses struct {
	ns, counts      []float64
	answered, total float64
}

func responsesOf(processes ...schema.Process) responses {
	var r responses
	for _, p := range processes {
		r.ns, r.counts = append(r.ns, p.Served.Latency.Ns...), append(r.counts, p.Served.Latency.Counts...)
		r.total += float64(p.Served.Errors + p.Served.Unsent)
	}
	r.answered = floats.Sum(r.counts)
	if r.total += r.answered; r.total > r.answered {
		r.ns, r.counts = append(r.ns, math.Inf(1)), append(r.counts, r.total-r.answered)
	}
	return r
}

// percentile is nil where too few requests are behind it, or it lies among those that failed.
func (r responses) percentile(perMille int) *float64 {
	if r.total*float64(1000-perMille) < 1000*leastBeyond {
		return nil
	}
	return known(stats.Sort(r.ns, r.counts).NearestRank(perMille))
}

// LatencyOf gives any percentile of a service, in thousandths, or nil.
func LatencyOf(service *schema.Result, perMille int) *float64 {
	return responsesOf(service.Processes...).percentile(perMille)
}

// latencyAt gives each process's own percentile, scaled so that their mean is that of all
// requests together. The plain mean would hide a stall that only some processes met.
func latencyAt(perMille int) func([]schema.Process) []float64 {
	return func(processes []schema.Process) []float64 {
		if !isService(processes) {
			return nil
		}
		pooled := responsesOf(processes...).percentile(perMille)
		if pooled == nil {
			return nil
		}
		values := make([]float64, len(processes))
		for i, p := range processes {
			if values[i] = *pooled; len(p.Served.Latency.Ns) > 0 {
				values[i] = stats.Sort(p.Served.Latency.Ns, p.Served.Latency.Counts).NearestRank(perMille)
			}
		}
		floats.Scale(*pooled/stats.Mean(values).Value, values)
		return values
	}
}

// capacityOf is the good responses a second at full load.
func capacityOf(p *schema.Process) *float64 {
	if p.Served == nil {
		return nil
	}
	return known(1e9 * floats.Sum(opsOf(&p.Samples)) / floats.Sum(p.Samples.WallNs()))
}

func (c *contender) summarizeService() {
	if !isService(c.Processes) {
		return
	}
	all, first := responsesOf(c.Processes...), c.Processes[0].Served
	service := &schema.ServiceSummary{Rate: first.Rate, Connections: first.Connections}
	for _, p := range c.Processes {
		failed := floats.Sum(p.Samples.Readings[schema.FailedRequests])
		service.Errors += p.Served.Errors + int64(failed)
		service.Requests += p.Served.Errors + int64(failed+floats.Sum(p.Samples.Ops)+floats.Sum(p.Served.Latency.Counts))
	}
	extent := extentOf(c.Processes)
	c.Summary.Service, c.Summary.OpsPerSec = service, known(1e9*extent.ops/extent.elapsedNs)
	if p50 := all.percentile(500); p50 != nil {
		longest := slices.Max(slices.DeleteFunc(slices.Clone(all.ns), func(ns float64) bool { return math.IsInf(ns, 1) }))
		c.Summary.Latency = &schema.Latency{Calls: int(all.total), P50Ns: *p50, P99Ns: all.percentile(990), P999Ns: all.percentile(999), MaxNs: longest}
	}
}

// overloaded spoils latencies, which then grow for as long as the load lasts.
func overloaded(processes []schema.Process) *schema.Warning {
	extent, rate := extentOf(processes), processes[0].Served.Rate
	if rate < 1e9*extent.ops/extent.elapsedNs && !slices.ContainsFunc(processes, func(p schema.Process) bool { return p.Served.Unsent > 0 }) {
		return nil
	}
	return warn("overloaded", "do not use its latencies: they grow with the length of the run, and get no verdict. Lower --rate",
		"it did not keep up with %v requests a second", rate)
}

// busy gives the shares of their CPUs that the server and the generator used at full load.
func busy(processes []schema.Process) (server, generator float64) {
	wallNs, served := extentOf(processes).elapsedNs, processes[0].Served
	return totalOf(processes, schema.CPUNs) / wallNs / float64(served.CPUs), totalOf(processes, schema.GeneratorCPUNs) / wallNs / float64(served.GeneratorCPUs)
}

// generatorBound spoils capacity.
func generatorBound(processes []schema.Process) *schema.Warning {
	if server, generator := busy(processes); generator >= busyShare && generator > server {
		return warn("generator-bound", "use its capacity only as a lower limit; it gets no verdict. CPU per request can be used. Give the server fewer CPUs with --cpus",
			"at full load the generator was the bottleneck: it was %.0f%% busy, and the server %.0f%%", 100*min(1, generator), 100*server)
	}
	return nil
}

// connectionBound looks at one CPU, since a server may have only one thread.
func connectionBound(processes []schema.Process) *schema.Warning {
	server, generator := busy(processes)
	ready := server*float64(processes[0].Served.CPUs) + totalOf(processes, schema.StarvedNs)/extentOf(processes).elapsedNs
	if ready < idleShare && generator < idleShare {
		return warn("mostly-waiting", "its capacity holds for that many requests at once. If it can take more, raise --connections",
			"with all %d connections in use, it still mostly waited", processes[0].Served.Connections)
	}
	return nil
}

func generatorLate(processes []schema.Process) *schema.Warning {
	all := responsesOf(processes...)
	for _, at := range []struct {
		perMille int
		late     func(*schema.Process) *float64
	}{
		{500, func(p *schema.Process) *float64 { return &p.Served.LateP50Ns }},
		{990, func(p *schema.Process) *float64 { return &p.Served.LateP99Ns }},
	} {
		if latency, late := all.percentile(at.perMille), *medianOver(processes, at.late); latency != nil && late > lateShare**latency {
			return warn("generator-late", "use its latencies with care: that delay is part of them. Close other programs, or lower --rate",
				"the generator itself ran late, by %.0f%% of the p%d", 100*min(1, late / *latency), at.perMille/10)
		}
	}
	return nil
}

// ofService makes a check of one that only a service's processes can fail.
func ofService(find func([]schema.Process) *schema.Warning) check {
	return func(c *contender, _ []*contender) *schema.Warning {
		if !isService(c.Processes) {
			return nil
		}
		return find(c.Processes)
	}
}
