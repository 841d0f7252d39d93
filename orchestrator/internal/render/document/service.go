package document

import (
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// serviceTime is how the time of a service is spoken of.
var serviceTime = Wording{schema.MeasureTime, "CPU/request", "CPU per request", "the least CPU per request", [2]string{"uses", "use"}, "CPU per request", false, timeUnits, ""}

var serviceMeasures = []schema.Measure{
	schema.MeasureTime, schema.MeasureCapacity, schema.MeasureP50, schema.MeasureP99, schema.MeasureP999, schema.MeasureRSS, schema.MeasureStartup,
}

func latencyWording(measure schema.Measure, name string) Wording {
	return Wording{measure, name, name + " latency", "the least " + name + " latency", [2]string{"has", "have"}, name + " latency", false, timeUnits, ""}
}

// IsService is true of a service that was measured.
func IsService(r *schema.Result) bool { return Timed(r) && r.Summary.Service != nil }

// onlyServices goes by the adapters, so that it also holds where every server failed.
func (x *Index) onlyServices() bool {
	return len(x.Benchmarks) > 0 && !x.anyContender(func(r *schema.Result) bool { return x.Declared[r.Runtime].Adapter != "service" })
}

func serviceWording(measure schema.Measure) Wording {
	w := WordingOf(measure)
	if w.IsTime() {
		return serviceTime
	}
	if measure == schema.MeasureStartup {
		w.Column = "first response"
	}
	return w
}

// ServiceTable has every figure of every service, with its verdict.
func (x *Index) ServiceTable() Table {
	t := NewTable("", 3, "benchmark", "figure", "service", ">value", ">±", ">difference", "95% interval", "verdict", "notes")
	for _, b := range x.Benchmarks {
		served := Filter(b.Results, IsService)
		if len(served) == 0 {
			continue
		}
		for _, measure := range serviceMeasures {
			x.addServiceRows(&t, b, measure)
		}
		for i, r := range served {
			s := r.Summary.Service
			errors := Cell{Text: fmt.Sprintf("%d of %d", s.Errors, s.Requests)}
			if s.Errors > 0 {
				errors.Tone = Bad
			}
			t.Add(b.Title, "errors", r.Runtime, errors).Gap = i == 0 && len(b.Results) > 1
		}
	}
	if len(x.Benchmarks) == 1 {
		t = t.WithoutTitles()
	}
	return t.Pruned()
}

// addServiceRows gives a service that failed one row, and none to a tail that no service has.
func (x *Index) addServiceRows(t *Table, b *Benchmark, measure schema.Measure) {
	w, first := serviceWording(measure), len(t.Rows)
	if !slices.ContainsFunc(b.Results, func(r *schema.Result) bool { return FigureOf(r, measure) != nil }) {
		return
	}
	for _, r := range b.Results {
		if !IsService(r) && !w.IsTime() {
			continue
		}
		d, amount, spread, notes := x.by(serviceWording(measure)).DifferenceOf(r), MeasureCell(b, r, measure), "", Cell{}
		verdict := d.Word()
		if figure := FigureOf(r, measure); figure != nil {
			spread = Spread(figure.Value, figure.Interval)
		}
		if Timed(r) && x.alone(b, r) {
			verdict = Cell{}
		}
		if w.IsTime() {
			notes = x.mark(notes, r)
		}
		if IsBound(r, measure) {
			amount.Text, notes = "≥ "+amount.Text, x.mark(Cell{}, r)
		}
		name := w.Column
		if measure.IsLatency() {
			name += " at " + count(r.Summary.Service.Rate) + "/s"
		}
		t.Add(b.Title, name, r.Runtime, amount, muted(spread), d.Amount(), d.Bounds(), verdict, notes)
	}
	t.Rows[first].Gap = len(b.Results) > 1
}

// IsBound is true of a service's figure that is only a lower limit.
func IsBound(r *schema.Result, measure schema.Measure) bool {
	return measure.IsLatency() && r.Figure(measure) != nil && hasWarning(r.Warnings, "overloaded") ||
		measure == schema.MeasureCapacity && hasWarning(r.Warnings, "generator-bound")
}

// serviceSentences tell of the verdicts that the one on the compared figure would not lead a reader to expect.
func serviceSentences(x *Index) string {
	var found []string
	for _, r := range x.where(IsService) {
		for _, measure := range []schema.Measure{schema.MeasureP99, schema.MeasureCapacity, schema.MeasureP50} {
			d := x.by(serviceWording(measure)).DifferenceOf(r)
			if w := d.wording; (d.Verdict == schema.VerdictFaster || d.Verdict == schema.VerdictSlower) && d.Verdict != x.DifferenceOf(r).Verdict {
				found = append(found, w.says(x.Subject(r))+" "+w.than(w.Brief(d.Ratio, d.Interval), w.object)+" "+d.Baseline+".")
				break
			}
		}
	}
	return Join(" ", found[:min(len(found), mostSentences)]...)
}

func serviceLegend(x *Index) string {
	served := x.where(IsService)
	if len(served) == 0 {
		return ""
	}
	connections := lists.Distinct(Map(served, func(r *schema.Result) string { return fmt.Sprint(r.Summary.Service.Connections) }))
	text := "CPU per request, capacity and memory are at full load, over " + Join(" or ", connections...) + " connections. Latency runs from when a request was due."
	if slices.ContainsFunc(served, func(r *schema.Result) bool { return r.Figure(schema.MeasureP999) == nil }) {
		text += " A tail with too few good responses behind it is left out."
	}
	return text
}

// boxLegend says what the contenders could use, where that was set or bears on a ratio.
func boxLegend(x *Index) string {
	s := x.Settings
	var limits []string
	if pinned := len(x.Machines) > 0 && x.Machines[0].OS == "linux"; s.CPUs > 0 && pinned {
		limits = append(limits, Plural(s.CPUs, "CPU")+", by affinity")
	} else if s.CPUs > 0 {
		limits = append(limits, Plural(s.CPUs, "CPU")+", by its runtime's own setting")
	}
	if s.MemoryByCgroup {
		limits = append(limits, s.Memory+" of memory, by a cgroup")
	} else if s.Memory != "" {
		limits = append(limits, s.Memory+" of memory, by its runtime's own setting, which nothing enforces")
	}
	text := ""
	if limits != nil {
		text = "Each process had " + Join(", and ", limits...) + "."
	}
	showsMemory := x.Metric == schema.MeasureRSS || x.Metric == schema.MeasureStartupRSS || x.anyContender(IsService)
	if s.Memory == "" && showsMemory && x.anyContender(x.Compared) {
		return Join(" ", text, "A ratio of memory reflects the runtimes' defaults on this machine; --memory gives them the same box.")
	}
	return text
}
