package document

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// choiceLegend keeps a reader from taking a runtime's defaults for what the benchmark needs.
const choiceLegend = "Resident memory is mostly what each runtime takes by default, under the heap limit below, and not what the benchmarks need; " +
	"--memory gives all the same limit. Only the ranked figure has verdicts: --metric cpu, rss or startup ranks another."

// rankedRuntimes is nil unless the report has one ranking, and that is of runtimes.
func (x *Index) rankedRuntimes() *Standing {
	standings := Standings(x)
	if len(standings) != 1 || len(standings[0].Places) < 2 || x.Labels.Across == schema.AcrossVariant ||
		slices.ContainsFunc(standings[0].Places, func(p schema.Place) bool { return p.Name != p.Runtime || x.Declared[p.Runtime].Adapter == "command" }) {
		return nil
	}
	return &standings[0]
}

// Versions names each ranked runtime with its version. It is empty unless runtimes are compared.
func Versions(x *Index) string {
	known := Filter(x.RuntimeNames, func(name string) bool { return x.Declared[name].Version != "" })
	if x.rankedRuntimes() == nil || len(known) == 0 {
		return ""
	}
	return "Versions: " + abridge(Map(known, func(name string) string { return name + " " + x.Declared[name].Version }), mostListed) + "."
}

// Choice has what it takes to defend a choice of runtime: its costs side by side, and how
// each was set up. It is empty unless runtimes are compared.
func Choice(x *Index) []Block {
	s := x.rankedRuntimes()
	if s == nil || x.onlyServices() {
		return nil
	}
	benchmarks := x.ranked(*s)
	measures := []schema.Measure{schema.MeasureTime, schema.MeasureCPU, schema.MeasureRSS, schema.MeasureStartup}
	costs := NewTable("", 1, append([]string{"runtime"}, Map(measures, func(m schema.Measure) string { return ">" + WordingOf(m).Column })...)...)
	for _, place := range s.Order {
		row := costs.Add(s.Places[place].Name)
		for i, measure := range measures {
			if mean := typical(benchmarks, s.Places[place].Runtime, measure); mean > 0 {
				row.Cells[1+i] = Cell{Text: WordingOf(measure).Amount(mean, nil), Order: mean}
			}
		}
	}
	for i, measure := range measures {
		known := Filter(Map(costs.Rows, func(r Row) float64 { return r.Cells[1+i].Order }), func(value float64) bool { return value > 0 })
		for row, place := range s.Order {
			switch c := &costs.Rows[row].Cells[1+i]; {
			case measure == s.Measure:
				c.Below, c.Tone = s.Against(place, s.Order[0]).Whole().Text, Strong
			case c.Order > 0 && c.Order > slices.Min(known):
				c.Below = Times(c.Order/slices.Min(known), nil) + " the least"
			}
		}
	}
	setups := NewTable("", 1, "runtime", "version", "collector", ">heap limit", "flags")
	for _, name := range x.RuntimeNames {
		r := x.Declared[name]
		setups.Add(name, r.Version, r.Collector, heapLimit(r.HeapLimitBytes), options(r))
	}
	over := "These are for " + abridge(s.Benchmarks, 1) + "."
	if len(benchmarks) > 1 {
		over = "These are geometric means over " + Plural(len(benchmarks), "benchmark") + "."
	}
	return []Block{{Table: costs.Pruned()}, Aside(over, choiceLegend), {Table: setups.Pruned()}}
}

// typical is the geometric mean of a runtime's figures, and 0 if one is unknown.
func typical(benchmarks []*Benchmark, runtime string, measure schema.Measure) float64 {
	mean := 1.0
	for _, b := range benchmarks {
		figure := FigureOf(b.On(runtime), measure)
		if figure == nil {
			return 0
		}
		mean *= math.Pow(figure.Value, 1/float64(len(benchmarks)))
	}
	return mean
}

func heapLimit(bytes *float64) string {
	if bytes != nil && *bytes == 0 {
		return "none"
	}
	return known(bytes, size)
}
