package render

import (
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

const loadLegend = "CPU is a share of all cores, without ramp-up and ramp-down. " +
	"Net is the machine's CPU less other processes and the background."

// loadTable has a row for each script of the stress monitor.
func loadTable(loads []*schema.Result, notes *footnotes) table {
	t := table{Keys: 2, Columns: []column{
		left("script"), left("target"), right("duration"), right("samples"), right("CPU"), right("max CPU"), right("mean RSS"), right("max RSS"),
		right("machine"), right("others"), right("background"), right("net CPU"), left("status"), left("notes"),
	}}
	for _, result := range loads {
		figures := make([]cell, 9)
		if s := steadyLoad(result); s != nil {
			figures = cells(
				count(float64(s.Samples)), percent(s.CPUPct), percent(s.MaxCPUPct), size(s.MeanRSSBytes), size(s.MaxRSSBytes),
				percent(s.MachineCPUPct), percent(s.OthersCPUPct), known(s.BackgroundCPUPct, percent), percent(s.NetCPUPct),
			)
		}
		t.Rows = append(t.Rows, row{Cells: slices.Concat(
			cells(result.Title(), result.Runtime, duration(result.Load.DurationNs)), figures, []cell{verdictCell(result), {Marks: notes.marks[result]}},
		)})
	}
	return t.pruned()
}

func steadyLoad(result *schema.Result) *schema.LoadSummary {
	if result.Load == nil || result.Status != schema.StatusOK {
		return nil
	}
	return result.Load.Summary
}

func ofLoad(name string, get func(*schema.LoadSummary) value) field {
	return ofResult(name, func(r *schema.Result) value {
		if s := steadyLoad(r); s != nil {
			return get(s)
		}
		return value{}
	})
}

// orLoad lets a column that means the same for a script serve it too.
func (f field) orLoad(get func(*schema.LoadSummary) value) field {
	return field{f.name, func(x *index, r *schema.Result) value {
		if s := steadyLoad(r); s != nil {
			return get(s)
		}
		return f.value(x, r)
	}}
}

// loadFields follow the others in a report of the stress monitor.
var loadFields = []field{
	ofResult("duration_ns", func(r *schema.Result) value {
		if r.Load == nil {
			return value{}
		}
		return number(r.Load.DurationNs)
	}),
	ofLoad("max_cpu_pct", func(s *schema.LoadSummary) value { return number(s.MaxCPUPct) }),
	ofLoad("mean_rss_bytes", func(s *schema.LoadSummary) value { return number(s.MeanRSSBytes) }),
	ofLoad("machine_cpu_pct", func(s *schema.LoadSummary) value { return number(s.MachineCPUPct) }),
	ofLoad("others_cpu_pct", func(s *schema.LoadSummary) value { return number(s.OthersCPUPct) }),
	ofLoad("background_cpu_pct", func(s *schema.LoadSummary) value { return optional(s.BackgroundCPUPct) }),
	ofLoad("net_cpu_pct", func(s *schema.LoadSummary) value { return number(s.NetCPUPct) }),
}

// seriesSheet is the stress monitor's counterpart of the samples sheet.
func seriesSheet(x *index) sheet {
	header := []string{"script", "target", "phase", "at_ns", "cpu_ns", "rss_bytes", "others_ns", "busy_ns", "total_ns"}
	return sheet{header, func(yield func([]value) bool) {
		for _, result := range x.loads {
			yieldSeries := func(phase string, s schema.LoadSeries) bool {
				for i := range s.Len() {
					if !yield([]value{
						textValue(result.Title()), textValue(result.Runtime), textValue(phase),
						at(s.AtNs, i), at(s.CPUNs, i), at(s.RSSBytes, i), at(s.OthersNs, i), at(s.BusyNs, i), at(s.TotalNs, i),
					}) {
						return false
					}
				}
				return true
			}
			if !yieldSeries("background", result.Load.Background) || !yieldSeries("script", result.Load.Series) {
				return
			}
		}
	}}
}
