package sheet

import (
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

func ofLoad(name string, get func(*schema.LoadSummary) value) field {
	return ofPart(name, document.SteadyLoad, get)
}

// orLoad lets a column that means the same for a script serve it too.
func (f field) orLoad(get func(*schema.LoadSummary) value) field {
	return field{f.name, func(x *document.Index, r *schema.Result) value {
		if s := document.SteadyLoad(r); s != nil {
			return get(s)
		}
		return f.value(x, r)
	}}
}

// loadFields follow the summaryFields in a report of the stress monitor.
var loadFields = []field{
	ofPart("duration_ns", func(r *schema.Result) *schema.Load { return r.Load }, func(l *schema.Load) value { return number(l.DurationNs) }),
	ofLoad("max_cpu_pct", func(s *schema.LoadSummary) value { return number(s.MaxCPUPct) }),
	ofLoad("mean_rss_bytes", func(s *schema.LoadSummary) value { return number(s.MeanRSSBytes) }),
	ofLoad("machine_cpu_pct", func(s *schema.LoadSummary) value { return number(s.MachineCPUPct) }),
	ofLoad("others_cpu_pct", func(s *schema.LoadSummary) value { return number(s.OthersCPUPct) }),
	ofLoad("background_cpu_pct", func(s *schema.LoadSummary) value { return optional(s.BackgroundCPUPct) }),
	ofLoad("net_cpu_pct", func(s *schema.LoadSummary) value { return number(s.NetCPUPct) }),
}

// seriesSheet is the stress monitor's counterpart of the samples sheet.
func seriesSheet(x *document.Index) Sheet {
	header := []string{"script", "target", "phase", "at_ns", "cpu_ns", "rss_bytes", "others_ns", "busy_ns", "total_ns"}
	return Sheet{header, func(emit func(...value)) {
		for _, result := range x.Loads {
			for phase, s := range []schema.LoadSeries{result.Load.Background, result.Load.Series} {
				for i := range s.Len() {
					emit(textValue(result.Title()), textValue(result.Runtime), textValue([]string{"background", "script"}[phase]),
						at(s.AtNs, i), at(s.CPUNs, i), at(s.RSSBytes, i), at(s.OthersNs, i), at(s.BusyNs, i), at(s.TotalNs, i))
				}
			}
		}
	}}
}
