package page

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/schema"
)

// step is a benchmark at one value of the param that varies.
type step struct {
	*document.Benchmark
	title, param string
	value        float64
}

// scalingCharts has one chart for each numeric param that varies while the others stay.
func scalingCharts(x *document.Index) []chart {
	var sweeps document.Ordered[step]
	for _, b := range x.Benchmarks {
		first := b.Results[0]
		for i, param := range first.Params {
			value, err := strconv.ParseFloat(param.Text, 64)
			if err != nil {
				continue
			}
			rest := schema.Result{Benchmark: first.Benchmark, Params: slices.Delete(slices.Clone(first.Params), i, i+1)}
			sweeps.Add(rest.Key()+"\x00"+param.Name, step{b, rest.Title(), param.Name, value})
		}
	}
	var charts []chart
	for _, key := range sweeps.Keys {
		if steps := sweeps.Values[key]; len(steps) > 1 {
			charts = append(charts, scalingChart(x, steps))
		}
	}
	return slices.DeleteFunc(charts, func(c chart) bool { return len(c.Lines) == 0 })
}

func scalingChart(x *document.Index, steps []step) chart {
	slices.SortFunc(steps, func(a, b step) int { return cmp.Compare(a.value, b.value) })
	across := linearAxis(round)
	if least := steps[0].value; least > 0 && steps[len(steps)-1].value >= 10*least {
		across = logAxis(round)
	}
	byRuntime := map[string][]estimate{}
	for _, s := range steps {
		for _, result := range s.Results {
			if document.Timed(result) {
				byRuntime[result.Runtime] = append(byRuntime[result.Runtime], timeEstimate(s.value, s.Benchmark, result.Summary))
			}
		}
	}
	return estimateChart(x, steps[0].title, steps[0].param, across, logAxis(roundTime), byRuntime)
}
