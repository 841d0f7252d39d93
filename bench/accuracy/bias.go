package main

import (
	"context"
	"math/rand/v2"
)

type biasWorkload struct {
	name string
	experiment
}

func largeHeap(name, adapter string, args ...string) biasWorkload {
	heap := side{adapter: adapter, args: args, setup: "NewHeap", function: "Churn"}
	return biasWorkload{"large heap, " + name, experiment{sides: []side{{adapter: "go", setup: "NewChain", function: "RunChain"}, heap}}}
}

var biasWorkloads = []biasWorkload{
	{"cache-sized", experiment{
		sides:  []side{{adapter: "go", setup: "NewStream", function: "Step"}, {adapter: "go", setup: "NewChase", function: "Step"}},
		params: object{"kib": []int{1024}},
	}},
	largeHeap("Go", "go"),
	largeHeap("G1", "java", "-XX:+UseG1GC", "-Xmx512m"),
	largeHeap("ZGC", "java", "-XX:+UseZGC", "-Xmx512m"),
	largeHeap(".NET", "dotnet"),
	largeHeap("Node", "node"),
}

// longTurns is the reference. Its precision comes from pooling trials.
var longTurns = object{"turn_time": "1s", "sample_time": "50ms", "samples": 40, "processes": 3}

// biasTrial runs the default preset and the reference one right after the other,
// in random order: work that waits for memory drifts by 20% within minutes.
func biasTrial(ctx context.Context, l *lab, i int) ([]observation, error) {
	workload := biasWorkloads[i%len(biasWorkloads)]
	var seen [2]observation
	for _, method := range rand.Perm(len(seen)) {
		workload.settings = []object{nil, longTurns}[method]
		report, err := l.measure(ctx, workload.experiment)
		if err != nil {
			return nil, err
		}
		seen[method] = observe(report, 1, workload.name, 0)
	}
	seen[0].Truth = seen[1].Ratio
	return seen[:1], nil
}
