package document

import "github.com/orchestrate/orchestrate/schema"

const loadLegend = "CPU is a share of all cores, without ramp-up and ramp-down. " +
	"Net is the machine's CPU less other processes and the background."

// LoadTable has a row for each script of the stress monitor.
func (x *Index) LoadTable() Table {
	t := NewTable("", 2, "script", "target", ">duration", ">samples", ">CPU", ">max CPU", ">mean RSS", ">max RSS",
		">machine", ">others", ">background", ">net CPU", "status", "notes")
	for _, r := range x.Loads {
		cells := t.Add(r.Title(), r.Runtime, Cell{Text: duration(r.Load.DurationNs), Result: r}).Cells
		if s := SteadyLoad(r); s != nil {
			copy(cells[3:], Cells(count(float64(s.Samples)), percent(s.CPUPct), percent(s.MaxCPUPct), size(s.MeanRSSBytes), size(s.MaxRSSBytes),
				percent(s.MachineCPUPct), percent(s.OthersCPUPct), known(s.BackgroundCPUPct, percent), percent(s.NetCPUPct)))
		}
		copy(cells[len(cells)-2:], Cells(statusCell(r), x.mark(Cell{}, r)))
	}
	return t.Pruned()
}

func SteadyLoad(result *schema.Result) *schema.LoadSummary {
	if result.Load == nil || result.Status != schema.StatusOK {
		return nil
	}
	return result.Load.Summary
}
