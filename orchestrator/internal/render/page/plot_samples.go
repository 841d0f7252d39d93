package page

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

const mebibyte = 1 << 20

// benchmarkStrips are those of the compared figure, of the samples and of the processes, where there is something to draw.
func benchmarkStrips(x *document.Index, b *document.Benchmark) []plot {
	figures := plot{Title: "The compared figure, with 95% intervals", X: figureAxis(linearAxis, x.Wording, 0).named(x.Wording.Quantity())}
	samples := plot{Title: "Distribution of samples", X: logAxis(roundTime).named("time per operation"), small: true}
	// Each process is set against its own runtime's time, so that slow and fast runtimes share a scale.
	offset := func(ratio float64) string { return round(math.Round(1e8*(ratio-1))/1e6) + "%" }
	processes := plot{Title: "Each process against its runtime's mean", X: linearAxis(offset, 0.99, 1.01).named("time, against the mean of all its processes"), Reference: 1}
	add := func(p *plot, s series, figure document.Cell) {
		s.Figure = document.Cell{Text: figure.Text}
		p.Series = append(p.Series, s)
	}
	results := document.Filter(b.Results, document.Timed)
	several := slices.ContainsFunc(results, func(r *schema.Result) bool { return r.Summary.Processes > 1 })
	for _, r := range results {
		// Of a measure other than time, a report keeps no samples to draw.
		if f := r.Figure(x.Metric); f != nil {
			add(&figures, seriesOf(x, r.Runtime, block, point{X: f.Value, Across: f.Interval}), x.FigureCell(b, r))
		}
		add(&samples, seriesOf(x, r.Runtime, area, weightedSamples(r)...), document.MeasureCell(b, r, schema.MeasureTime))
		if s := r.Summary; several && len(s.ProcessTimesNs) > 0 {
			dots := document.Map(s.ProcessTimesNs, func(ns float64) point { return point{X: ns / s.TimeNs} })
			if s.TimeInterval != nil {
				dots[0].Across = &schema.Interval{Low: s.TimeInterval.Low / s.TimeNs, High: s.TimeInterval.High / s.TimeNs}
			}
			add(&processes, seriesOf(x, r.Runtime, curve, slices.Compact(dots)...), document.Cell{Text: document.Spread(s.TimeNs, s.TimeInterval)})
		}
	}
	return drawnIfAny(figures, samples, processes)
}

func drawnIfAny(plots ...plot) []plot {
	return document.Map(document.Filter(plots, func(p plot) bool { return len(p.Series) > 0 }), plot.drawn)
}

func weightedSamples(result *schema.Result) (points []point) {
	for p := range result.Processes {
		s := &result.Processes[p].Samples
		for i := range s.Len() {
			points = append(points, point{X: s.NsPerOp(i), Y: s.WeightAt(i)})
		}
	}
	return points
}

// processPlots show a contender's processes over time, one line for each. Samples are
// counted from the end of warm-up, so that the cut is at 0 for all of them.
func processPlots(x *document.Index, result *schema.Result) []plot {
	of := func(up *axis, read func(*schema.Samples, int) (float64, bool)) plot {
		p := plot{X: linearAxis(round).named("samples since warm-up ended"), Y: up, small: true}
		for i := range result.Processes {
			if s := seriesOf(x, result.Runtime, line, processPoints(&result.Processes[i], read)...); len(s.Points) > 1 {
				s.Name = ""
				if p.Series = append(p.Series, s); s.Points[0].X < 0 {
					p.Shades = []schema.Interval{{Low: math.Inf(-1)}}
				}
			}
		}
		if p.Shades == nil {
			p.X.Name = "samples"
		}
		return p
	}
	return drawnIfAny(
		of(logAxis(roundTime).named("time per operation"), func(s *schema.Samples, i int) (float64, bool) { return s.NsPerOp(i), true }),
		of(linearAxis(round, 0).named("resident memory, MiB"), func(s *schema.Samples, i int) (float64, bool) {
			rss := s.Readings[schema.RSSBytes]
			return reading(rss, i) / mebibyte, i < len(rss)
		}),
		of(linearAxis(round, 0, 1).named("CPU, cores busy"), coresBusy))
}

// coresBusy looks back over enough samples to span several ticks of the CPU
// clock, which some runtimes advance only every 10 ms.
func coresBusy(s *schema.Samples, i int) (float64, bool) {
	const spanNs, mostSamples = 40e6, 200
	cpu := s.Readings[schema.CPUNs]
	var used, elapsed float64
	for j := i; j < len(cpu) && j >= max(i-mostSamples, 0) && elapsed < spanNs; j-- {
		used, elapsed = used+cpu[j], elapsed+s.ElapsedNs[j]
	}
	return used / elapsed, elapsed >= spanNs
}

// processPoints is empty where the order of the samples has been lost.
func processPoints(process *schema.Process, read func(*schema.Samples, int) (float64, bool)) []point {
	if process.Unordered || len(process.Samples.Weight) > 0 {
		return nil
	}
	var points []point
	add := func(s *schema.Samples, first int) {
		for i := range s.Len() {
			if y, ok := read(s, i); ok {
				points = append(points, point{X: float64(first + i), Y: y})
			}
		}
	}
	if warmup := process.Warmup; warmup != nil {
		add(&warmup.Samples, -warmup.Samples.Len())
	}
	add(&process.Samples, 1)
	return points
}

// loadPlots shows a script of the stress monitor, with what was trimmed shaded.
func loadPlots(load *schema.Load) []plot {
	var cpu, memory []point
	s := &load.Series
	for i := range s.Len() {
		seconds := s.AtNs[i] / 1e9
		cpu = append(cpu, point{X: seconds, Y: 100 * reading(s.CPUNs, i) / ((s.AtNs[i] - s.StartAt(i)) * float64(load.Cores))})
		memory = append(memory, point{X: seconds, Y: reading(s.RSSBytes, i) / mebibyte})
	}
	if len(cpu) == 0 {
		return nil
	}
	of := func(name string, points []point) plot {
		return plot{
			X: linearAxis(round, 0, load.DurationNs/1e9).named("seconds; the shaded ramps are trimmed"), Y: linearAxis(round, 0).named(name), small: true,
			Series: []series{{Shape: line, Points: points}},
			Shades: []schema.Interval{{Low: math.Inf(-1), High: load.RampUpNs / 1e9}, {Low: (load.DurationNs - load.RampDownNs) / 1e9, High: math.Inf(1)}},
		}
	}
	return drawnIfAny(of("CPU, % of all cores", cpu), of("resident memory, MiB", memory))
}

// reading is 0 in a column that is absent.
func reading(column []float64, i int) float64 {
	if i >= len(column) {
		return 0
	}
	return column[i]
}
