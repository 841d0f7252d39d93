package render

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/schema"
)

// step is a benchmark at one value of the param that varies.
type step struct {
	*benchmark
	title, param string
	value        float64
}

// scalingCharts has one chart for each numeric param that varies while the others stay.
func scalingCharts(x *index) []chart {
	var sweeps ordered[step]
	for _, b := range x.benchmarks {
		first := b.results[0]
		for i, param := range first.Params {
			value, err := strconv.ParseFloat(param.Text, 64)
			if err != nil {
				continue
			}
			rest := schema.Result{Benchmark: first.Benchmark, Params: slices.Delete(slices.Clone(first.Params), i, i+1)}
			sweeps.add(rest.Key()+"\x00"+param.Name, step{b, rest.Title(), param.Name, value})
		}
	}
	var charts []chart
	for _, key := range sweeps.keys {
		if steps := sweeps.values[key]; len(steps) > 1 {
			charts = append(charts, scalingChart(x, steps))
		}
	}
	return slices.DeleteFunc(charts, func(c chart) bool { return len(c.Lines) == 0 })
}

func scalingChart(x *index, steps []step) chart {
	slices.SortFunc(steps, func(a, b step) int { return cmp.Compare(a.value, b.value) })
	across := linearAxis(round)
	if least := steps[0].value; least > 0 && steps[len(steps)-1].value >= 10*least {
		across = logAxis(round)
	}
	byRuntime := map[string][]estimate{}
	for _, s := range steps {
		for _, result := range s.results {
			if timed(result) {
				byRuntime[result.Runtime] = append(byRuntime[result.Runtime], timeEstimate(s.value, s.benchmark, result.Summary))
			}
		}
	}
	return estimateChart(x, steps[0].title, steps[0].param, across, logAxis(roundTime), byRuntime)
}
