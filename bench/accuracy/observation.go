package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/orchestrate/orchestrate/schema"
)

// observation is one answer that one tool gave.
type observation struct {
	Tool     string `json:"tool"`
	Workload string `json:"workload"`
	// Truth is the planted ratio, or the one that a reference measured.
	Truth    float64          `json:"truth,omitempty"`
	Ratio    float64          `json:"ratio,omitempty"`
	Interval *schema.Interval `json:"interval,omitempty"`
	// Verdict is faster or slower when the tool calls the sides different.
	Verdict    schema.Verdict `json:"verdict,omitempty"`
	BaselineNs float64        `json:"baseline_ns,omitempty"`
	Withheld   bool           `json:"withheld,omitempty"`
	Notes      int            `json:"notes,omitempty"`
	Seconds    float64        `json:"seconds,omitempty"`
	CPUSeconds float64        `json:"cpu_seconds,omitempty"`
	RSSBytes   float64        `json:"rss_bytes,omitempty"`

	// trial is the same for the observations that were made together.
	trial string
}

func (o observation) calledDifferent() bool {
	return o.Verdict == schema.VerdictFaster || o.Verdict == schema.VerdictSlower
}

func (o observation) holds(ratio float64) bool {
	return o.Interval != nil && o.Interval.Low <= ratio && ratio <= o.Interval.High
}

// readTrials reads a row's file, which has one line per trial.
func readTrials(dir, row string) ([][]observation, error) {
	content, err := os.ReadFile(filepath.Join(dir, row+".jsonl"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var trials [][]observation
	for line := range bytes.Lines(content) {
		var trial []observation
		err = errors.Join(err, json.Unmarshal(line, &trial))
		for i := range trial {
			trial[i].trial = fmt.Sprint(row, len(trials))
		}
		trials = append(trials, trial)
	}
	return trials, err
}

func appendTrial(dir, row string, trial []observation) error {
	file, err := os.OpenFile(filepath.Join(dir, row+".jsonl"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(trial), file.Close())
}
