package bdnexport

import (
	"cmp"
	"io"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

type export struct {
	// Title may end in the time of the run.
	Title string
	Host  struct {
		BenchmarkDotNetVersion, OsVersion, RuntimeVersion, Architecture string
		// ProcessorName was an object in early versions.
		ProcessorName    any
		LogicalCoreCount int
	} `json:"HostEnvironmentInfo"`
	Benchmarks []benchmark
}

type benchmark struct {
	DisplayInfo, Namespace, Type, Method, MethodTitle, Parameters, FullName string

	Statistics *struct {
		Mean           *formats.Number
		OriginalValues []formats.Number
	}
	Memory struct {
		TotalOperations            formats.Number
		BytesAllocatedPerOperation *formats.Number
	}
	Measurements []measurement
}

// ReadJSON converts a JSON export. Launches become processes, and jobs runtimes.
func ReadJSON(r io.Reader) (*formats.File, error) {
	e, err := decodeExport(r)
	if err != nil {
		return nil, err
	}
	all := make([]*measured, len(e.Benchmarks))
	for i := range e.Benchmarks {
		all[i] = e.Benchmarks[i].measured()
	}
	names := runtimeNames(all)
	file := &formats.File{Machine: e.machine(), StartedAt: e.startedAt()}
	for i, m := range all {
		file.AddRuntime(e.runtime(names[m.job], m.job))
		result := m.result(names[m.job])
		switch statistics := e.Benchmarks[i].Statistics; {
		case statistics == nil:
			fail(&result)
		case result.Status != schema.StatusOK:
			useTrimmed(&result, statistics.OriginalValues)
		case statistics.Mean != nil:
			m.addReported(&result, float64(*statistics.Mean))
		}
		file.Results = append(file.Results, result)
	}
	return file, nil
}

func decodeExport(r io.Reader) (*export, error) {
	e := new(export)
	return e, jsonstream.ReadLenient(formats.BareNumbers(r), e)
}

func (e *export) startedAt() time.Time {
	const layout = "20060102-150405"
	at, _ := time.Parse(layout, e.Title[max(len(e.Title)-len(layout), 0):])
	return at
}

func (e *export) harnessVersion() string {
	return strings.TrimSpace("BenchmarkDotNet " + e.Host.BenchmarkDotNetVersion)
}

func (b *benchmark) measured() *measured {
	name, _, _ := strings.Cut(b.FullName, "(")
	m := &measured{name: cmp.Or(name, qualify(b.Namespace, b.Type, b.Method)), params: b.Parameters, job: b.job(), measurements: b.Measurements}
	if b.Memory.TotalOperations > 0 {
		m.allocBytes = b.Memory.BytesAllocatedPerOperation
	}
	return m
}

// job is the middle of "Type.Title: Job(Settings) [Params]".
func (b *benchmark) job() string {
	_, job, found := strings.Cut(b.DisplayInfo, "."+b.MethodTitle+": ")
	if !found {
		_, job, _ = strings.Cut(b.DisplayInfo, ": ")
	}
	if firstParam, _, found := strings.Cut(b.Parameters, "="); found {
		job, _, _ = strings.Cut(job, " ["+firstParam+"=")
	}
	return strings.TrimSpace(job)
}

// useTrimmed falls back on the values that BenchmarkDotNet has already processed.
func useTrimmed(result *schema.Result, valuesNs []formats.Number) {
	if len(valuesNs) == 0 {
		result.Status, result.Reason = schema.StatusSkipped, "it has statistics but no raw samples; run BenchmarkDotNet with --exporters fulljson"
		return
	}
	process := schema.Process{Unordered: true}
	for _, value := range valuesNs {
		process.Samples.ElapsedNs = append(process.Samples.ElapsedNs, float64(value))
	}
	result.Status, result.Reason, result.Processes = schema.StatusOK, "", []schema.Process{process}
	result.Notes = []schema.Warning{{
		Code:    "trimmed-samples",
		Message: "these are not raw samples: BenchmarkDotNet removed slow outliers, subtracted its overhead and pooled its launches",
		Advice:  "Use this time with care: it may be too low. Run BenchmarkDotNet with --exporters fulljson.",
	}}
}

// runtime has the host's version only if the job asked for no other.
func (e *export) runtime(name, job string) schema.Runtime {
	runtime := schema.Runtime{Name: name, Adapter: adapter, HarnessVersion: e.harnessVersion()}
	if match := jobRuntime.FindStringSubmatch(job); match != nil {
		runtime.Version = match[1]
	} else if !strings.Contains(job, "Toolchain=") {
		runtime.Version = e.Host.RuntimeVersion
	}
	return runtime
}

func (e *export) machine() schema.Machine {
	machine := schema.Machine{Cores: max(e.Host.LogicalCoreCount, 0)}
	machine.CPU, _ = e.Host.ProcessorName.(string)
	machine.OS, machine.Arch = formats.Platform(e.Host.OsVersion + " " + e.Host.Architecture)
	return machine
}
