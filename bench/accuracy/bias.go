package main

import "context"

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

// longTurns is the reference: turns of a second, and processes until the ratio's
// standard error is near 2% or their number is spent.
var longTurns = object{
	"turn_time": "1s", "sample_time": "50ms", "samples": 40,
	"processes": 5, "max_processes": 8, "budget": "1h", "target_width_pct": 4,
}

func longTurnsTrial(ctx context.Context, l *lab, i int) ([]observation, error) {
	return measureBias(ctx, l, i, longTurns)
}

func biasTrial(ctx context.Context, l *lab, i int) ([]observation, error) {
	return measureBias(ctx, l, i, nil)
}

func measureBias(ctx context.Context, l *lab, i int, settings object) ([]observation, error) {
	workload := biasWorkloads[i%len(biasWorkloads)]
	workload.settings = settings
	report, err := l.measure(ctx, workload.experiment)
	if err != nil {
		return nil, err
	}
	return []observation{observe(report, 1, workload.name, 0)}, nil
}
