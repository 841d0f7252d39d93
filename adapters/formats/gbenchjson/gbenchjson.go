// Package gbenchjson reads the JSON of Google Benchmark. It is not an API.
//
// A file is one process, and each repetition a sample of the real time. Rows of
// statistics lie among those of repetitions, and every row has its own unit.
package gbenchjson

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
	"github.com/orchestrate/orchestrate/schema/jsonstream"
)

type row struct {
	Name       string          `json:"name"`
	RunName    string          `json:"run_name"`
	RunType    string          `json:"run_type"`
	Aggregate  string          `json:"aggregate_name"`
	Family     int             `json:"family_index"`
	Instance   int             `json:"per_family_instance_index"`
	Iterations formats.Number  `json:"iterations"`
	RealTime   *formats.Number `json:"real_time"`
	Unit       string          `json:"time_unit"`
	Failed     bool            `json:"error_occurred"`
	Error      string          `json:"error_message"`
	Skipped    bool            `json:"skipped"`
	SkipReason string          `json:"skip_message"`
}

var (
	unitNs = map[string]float64{"": 1, "ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}
	// statistic is all that tells such a row before version 1.5.
	statistic = regexp.MustCompile(`^(.*)_(mean|median|stddev|cv|BigO|RMS)$`)
)

// Read makes a result of every benchmark with its arguments.
func Read(r io.Reader) (*formats.File, error) {
	var export struct {
		Context struct {
			Date    string `json:"date"`
			Host    string `json:"host_name"`
			Cores   int    `json:"num_cpus"`
			Version string `json:"library_version"`
		} `json:"context"`
		Rows []row `json:"benchmarks"`
	}
	if err := jsonstream.ReadLenient(formats.BareNumbers(r), &export); err != nil {
		return nil, err
	}
	file := &formats.File{Machine: schema.Machine{Hostname: export.Context.Host, Cores: max(export.Context.Cores, 0)}}
	file.StartedAt, _ = time.Parse(time.RFC3339, export.Context.Date)
	file.AddRuntime(schema.Runtime{Name: "cpp", HarnessVersion: strings.TrimSpace("Google Benchmark " + export.Context.Version)})
	places := map[string]int{}
	for _, row := range export.Rows {
		name := cmp.Or(row.RunName, row.Name)
		if match := statistic.FindStringSubmatch(row.Name); match != nil && row.RunType != "iteration" && row.Aggregate == "" {
			name, row.Aggregate = match[1], match[2]
		}
		if row.Aggregate != "" && row.Aggregate != "mean" {
			continue
		}
		id := fmt.Sprint(row.Family, " ", row.Instance, " ", name)
		if _, seen := places[id]; !seen {
			places[id] = len(file.Results)
			file.Results = append(file.Results, schema.Result{Benchmark: name, Runtime: "cpp", Status: schema.StatusOK, Processes: make([]schema.Process, 1)})
		}
		row.addTo(&file.Results[places[id]])
	}
	return file, nil
}

func (r *row) addTo(result *schema.Result) {
	switch {
	case result.Status != schema.StatusOK:
	case r.Failed:
		result.Status, result.Reason, result.Processes = schema.StatusFailed, cmp.Or(r.Error, "it reported an error"), nil
	case r.Skipped:
		result.Status, result.Reason, result.Processes = schema.StatusSkipped, cmp.Or(r.SkipReason, "it skipped itself"), nil
	case r.RealTime == nil || unitNs[r.Unit] == 0:
		result.Status, result.Reason, result.Processes = schema.StatusSkipped, "it has no real_time in ns, us, ms or s", nil
	case r.Aggregate == "":
		ops := cmp.Or(float64(r.Iterations), 1)
		formats.AddBatch(&result.Processes[0].Samples, float64(*r.RealTime)*unitNs[r.Unit]*ops, ops)
	case result.Processes[0].Samples.Len() == 0:
		formats.AddSummary(result, float64(*r.RealTime)*unitNs[r.Unit], 1, "Leave out --benchmark_report_aggregates_only.")
	}
}
