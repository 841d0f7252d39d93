// Package pytestjson reads the JSON of pytest-benchmark. It is not an API.
//
// A file is one process. Its times are in seconds, and already divided by the iterations
// of a round. --benchmark-json writes every round, and --benchmark-save only a summary.
package pytestjson

import (
	"cmp"
	"io"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

type benchmark struct {
	Name     string `json:"name"`
	FullName string `json:"fullname"`
	Stats    struct {
		Data       []formats.Number `json:"data"`
		Mean       *formats.Number  `json:"mean"`
		Rounds     float64          `json:"rounds"`
		Iterations float64          `json:"iterations"`
	} `json:"stats"`
}

// Read makes a sample of every round.
func Read(r io.Reader) (*formats.File, error) {
	var export struct {
		Machine struct {
			Node           string `json:"node"`
			System         string `json:"system"`
			Arch           string `json:"machine"`
			Implementation string `json:"python_implementation"`
			Version        string `json:"python_version"`
			CPU            struct {
				Brand string `json:"brand_raw"`
				Count int    `json:"count"`
			} `json:"cpu"`
		} `json:"machine_info"`
		Benchmarks []benchmark `json:"benchmarks"`
		Date       string      `json:"datetime"`
		Version    string      `json:"version"`
	}
	if err := jsonstream.ReadLenient(formats.BareNumbers(r), &export); err != nil {
		return nil, err
	}
	m := export.Machine
	file := &formats.File{Machine: schema.Machine{Hostname: m.Node, CPU: m.CPU.Brand, Cores: max(m.CPU.Count, 0)}}
	file.Machine.OS, file.Machine.Arch = formats.Platform(m.System + "-" + m.Arch)
	// Older versions write UTC without saying so.
	file.StartedAt, _ = time.Parse("2006-01-02T15:04:05", strings.TrimSuffix(export.Date, "+00:00"))
	file.AddRuntime(schema.Runtime{
		Name: "python", Version: strings.TrimSpace(m.Implementation + " " + m.Version), HarnessVersion: strings.TrimSpace("pytest-benchmark " + export.Version),
	})
	for _, b := range export.Benchmarks {
		result := schema.Result{Benchmark: cmp.Or(b.FullName, b.Name), Runtime: "python", Status: schema.StatusOK, Processes: make([]schema.Process, 1)}
		iterations := cmp.Or(b.Stats.Iterations, 1)
		for _, seconds := range b.Stats.Data {
			formats.AddBatch(&result.Processes[0].Samples, float64(seconds)*1e9*iterations, iterations)
		}
		if len(b.Stats.Data) == 0 && b.Stats.Mean != nil {
			formats.AddSummary(&result, float64(*b.Stats.Mean)*1e9, cmp.Or(b.Stats.Rounds, 1)*iterations, "Run pytest with --benchmark-json or --benchmark-save-data.")
		}
		file.Results = append(file.Results, result)
	}
	return file, nil
}
