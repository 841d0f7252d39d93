// Package vitestjson reads what vitest bench writes under --outputJson. It is not an API.
//
// The file holds a summary of each benchmark, in milliseconds, and no samples.
package vitestjson

import (
	"cmp"
	"io"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

type group struct {
	FullName   string `json:"fullName"`
	Benchmarks []struct {
		Name   string          `json:"name"`
		MeanMs *formats.Number `json:"mean"`
		Count  float64         `json:"sampleCount"`
	} `json:"benchmarks"`
}

// Read gives each benchmark its mean.
func Read(r io.Reader) (*formats.File, error) {
	var export struct {
		Files []struct {
			Groups []group `json:"groups"`
		} `json:"files"`
	}
	if err := jsonstream.ReadLenient(r, &export); err != nil {
		return nil, err
	}
	file := new(formats.File)
	for _, source := range export.Files {
		for _, g := range source.Groups {
			for _, b := range g.Benchmarks {
				result := schema.Result{Benchmark: g.FullName + " > " + b.Name, Runtime: "node", Status: schema.StatusOK}
				if b.MeanMs == nil {
					result.Status, result.Reason = schema.StatusFailed, "vitest has no time for it, as for a benchmark that throws"
				} else {
					formats.AddSummary(&result, float64(*b.MeanMs)*1e6, cmp.Or(b.Count, 1), "Measure it with orchestrate run.")
				}
				file.Results = append(file.Results, result)
			}
		}
	}
	return file, nil
}
