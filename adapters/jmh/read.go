package jmh

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/foreign"
	"github.com/orchestrate/orchestrate/schema"
)

// entry is one benchmark, mode and combination of params in JMH's JSON.
type entry struct {
	JMHVersion string            `json:"jmhVersion"`
	Benchmark  string            `json:"benchmark"`
	Mode       string            `json:"mode"`
	Threads    int               `json:"threads"`
	Forks      *int              `json:"forks"`
	JDKVersion string            `json:"jdkVersion"`
	BatchSize  int               `json:"measurementBatchSize"`
	Params     map[string]string `json:"params"`
	Primary    metric            `json:"primaryMetric"`
	Secondary  map[string]metric `json:"secondaryMetrics"`
}

type metric struct {
	Unit string `json:"scoreUnit"`
	// RawData is indexed by fork and iteration.
	RawData [][]foreign.Number `json:"rawData"`
	// Histogram takes its place in sample mode, with pairs of value and count.
	Histogram [][][][2]foreign.Number `json:"rawDataHistogram"`
}

var unitNs = map[string]float64{"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9, "min": 60e9, "hr": 3600e9, "day": 86400e9}

// Read converts what JMH writes under -rf json. Each fork becomes a process.
func Read(r io.Reader) (*foreign.File, error) {
	var entries []entry
	if err := foreign.DecodeJSON(r, &entries); err != nil {
		return nil, err
	}
	severalJDKs := slices.ContainsFunc(entries, func(e entry) bool { return e.JDKVersion != entries[0].JDKVersion })
	file := new(foreign.File)
	for _, e := range entries {
		runtime := schema.Runtime{Name: "java", Adapter: adapterName, Version: e.JDKVersion, HarnessVersion: harnessVersion(e.JMHVersion)}
		if severalJDKs {
			runtime.Name = strings.TrimSpace("java " + e.JDKVersion)
		}
		file.AddRuntime(runtime)
		file.Results = append(file.Results, e.result(runtime.Name))
	}
	return file, nil
}

func harnessVersion(number string) string { return strings.TrimSpace("JMH " + number) }

func (e *entry) result(runtime string) schema.Result {
	result := schema.Result{Benchmark: e.Benchmark, Params: e.identity(), Runtime: runtime, Status: schema.StatusOK}
	toNs, isTime := e.converter()
	if !isTime {
		result.Status, result.Reason = schema.StatusSkipped, fmt.Sprintf("its unit %q is not a time; run JMH with -bm avgt -tu ns", e.Primary.Unit)
		return result
	}
	result.Processes = append(e.iterations(toNs), e.histograms(toNs)...)
	if len(result.Processes) == 0 {
		result.Status, result.Reason = schema.StatusSkipped, "it has a score but no raw samples; run JMH with -rf json and without -Djmh.json.rawData=false"
	}
	if e.Forks != nil && *e.Forks == 0 {
		result.Notes = append(result.Notes, schema.Warning{
			Code:    "not-forked",
			Message: "JMH ran this benchmark in the same VM as the others, whose profiles shape its compiled code",
			Advice:  "Run JMH with -f 5.",
		})
	}
	return result
}

// identity adds to the params whatever else changes the meaning of a time.
func (e *entry) identity() schema.Params {
	params := foreign.SortedParams(e.Params)
	if e.Mode != "avgt" {
		params = foreign.AddParam(params, "mode", e.Mode)
	}
	if e.Threads > 1 {
		params = foreign.AddParam(params, "threads", strconv.Itoa(e.Threads))
	}
	if e.BatchSize > 1 {
		params = foreign.AddParam(params, "batch", strconv.Itoa(e.BatchSize))
	}
	return params
}

// converter gives nanoseconds per operation. Throughput is summed over threads.
func (e *entry) converter() (toNs func(foreign.Number) float64, isTime bool) {
	if unit, ok := strings.CutPrefix(e.Primary.Unit, "ops/"); ok {
		threadNs := float64(max(e.Threads, 1)) * unitNs[unit]
		return func(value foreign.Number) float64 { return threadNs / float64(value) }, threadNs > 0
	}
	unit, ok := strings.CutSuffix(e.Primary.Unit, "/op")
	ns := unitNs[unit]
	return func(value foreign.Number) float64 { return ns * float64(value) }, ok && ns > 0
}

func (e *entry) iterations(toNs func(foreign.Number) float64) []schema.Process {
	allocated := e.allocatedBytes()
	processes := make([]schema.Process, len(e.Primary.RawData))
	for fork, values := range e.Primary.RawData {
		samples := &processes[fork].Samples
		for _, value := range values {
			samples.ElapsedNs = append(samples.ElapsedNs, toNs(value))
		}
		if fork < len(allocated) {
			for _, bytes := range allocated[fork] {
				foreign.AddReading(samples, schema.AllocBytes, float64(bytes))
			}
		}
	}
	return processes
}

// allocatedBytes is per operation. Before 1.37 the name began with a middle dot.
func (e *entry) allocatedBytes() [][]foreign.Number {
	for name, secondary := range e.Secondary {
		if strings.HasSuffix(name, "gc.alloc.rate.norm") {
			return secondary.RawData
		}
	}
	return nil
}

func (e *entry) histograms(toNs func(foreign.Number) float64) []schema.Process {
	processes := make([]schema.Process, len(e.Primary.Histogram))
	for fork, iterations := range e.Primary.Histogram {
		process := &processes[fork]
		process.Unordered = true
		for _, bin := range slices.Concat(iterations...) {
			process.Samples.ElapsedNs = append(process.Samples.ElapsedNs, toNs(bin[0]))
			process.Samples.Weight = append(process.Samples.Weight, float64(bin[1]))
		}
	}
	return processes
}
