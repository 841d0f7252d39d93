package gate

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/schema"
)

// served is a service whose CPU per request and wall time per request are scaled. A tenth of its requests take 9 ms.
func served(runtime string, cpu, wall float64) schema.Result {
	result := measured("a", runtime, cpu, cpu, cpu)
	for i := range result.Processes {
		p := &result.Processes[i]
		for _, ns := range p.Samples.ElapsedNs {
			p.Samples.Readings[schema.WallNs] = append(p.Samples.Readings[schema.WallNs], ns/cpu*wall)
		}
		p.Served = &schema.Served{Rate: 100, Connections: 8, CPUs: 1, GeneratorCPUs: 1, Latency: schema.Histogram{Ns: []float64{1e6, 9e6}, Counts: []float64{90, 10}}}
	}
	return result
}

func TestAServiceIsHeldToItsCPUAndItsCapacity(t *testing.T) {
	for _, test := range []struct {
		cpu, wall float64
		want      string
	}{{1.1, 1, "slowdown 10 fail"}, {1.01, 3, "slowdown 200 fail"}, {1.01, 1.02, "slowdown 1 pass"}} {
		gate := mustRead(t, `{linux/amd64: {a: {p50: 2ms, p95: 2ms, slowdown: 5%}}}`).Apply(reportOf(served("go@old", 1, 1), served("go", test.cpu, test.wall)))
		if diff := cmp.Diff([]string{"p50 1e+06 pass", "p95 9e+06 fail", test.want}, outcomes(gate)); diff != "" {
			t.Errorf("%+v: %s%v", test, diff, gate.Errors)
		}
	}
}

func TestOnlyAServiceHasAP99(t *testing.T) {
	file, service := mustRead(t, `{linux/amd64: {a: {p99: 8ms}}}`), served("go", 1, 1)
	if gate := file.Apply(reportOf(service)); len(gate.Errors) != 1 {
		t.Errorf("300 requests gave a p99: %v", outcomes(gate))
	}
	service = served("go", 1, 1)
	for _, p := range service.Processes {
		p.Served.Latency.Counts = []float64{980, 20}
	}
	if diff := cmp.Diff([]string{"p99 9e+06 fail"}, outcomes(file.Apply(reportOf(service)))); diff != "" {
		t.Error(diff)
	}
	if gate := file.Apply(reportOf(measured("a", "go", 1, 1, 1))); len(gate.Errors) != 1 {
		t.Errorf("a function's batches gave a p99: %v", outcomes(gate))
	}
}
