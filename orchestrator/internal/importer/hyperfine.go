package importer

import (
	"fmt"
	"io"

	"github.com/orchestrate/orchestrate/adapters/foreign"
	"github.com/orchestrate/orchestrate/schema"
)

type hyperfineResult struct {
	Command    string            `json:"command"`
	Parameters map[string]string `json:"parameters"`
	Seconds    []foreign.Number  `json:"times"`
	// ExitCodes has null for a run that a signal ended.
	ExitCodes []*int `json:"exit_codes"`
}

// readHyperfine makes a process of every run.
func readHyperfine(r io.Reader) (*foreign.File, error) {
	var export struct {
		Results []hyperfineResult `json:"results"`
	}
	if err := foreign.DecodeJSON(r, &export); err != nil {
		return nil, err
	}
	file := new(foreign.File)
	for _, h := range export.Results {
		file.Results = append(file.Results, h.result())
	}
	return file, nil
}

func (h *hyperfineResult) result() schema.Result {
	result := schema.Result{Benchmark: h.Command, Params: foreign.SortedParams(h.Parameters), Runtime: "command", Status: schema.StatusOK}
	failures := 0
	for _, code := range h.ExitCodes {
		if code == nil || *code != 0 {
			failures++
		}
	}
	switch {
	case failures > 0:
		result.Status, result.Reason = schema.StatusFailed, fmt.Sprintf("%d of its %d runs did not exit with status 0", failures, len(h.ExitCodes))
	case len(h.Seconds) == 0:
		result.Status, result.Reason = schema.StatusSkipped, "it has no raw times; run hyperfine with --export-json"
	default:
		result.Processes = make([]schema.Process, len(h.Seconds))
		for i, seconds := range h.Seconds {
			foreign.AddBatch(&result.Processes[i].Samples, float64(seconds)*1e9, 1)
		}
	}
	return result
}
