package history

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

var simulated = flag.Int("series", 200, "number of simulated series for each figure of TestErrorRates")

// weather is a kind of noise whose deviation is 1, apart from its spikes.
type weather struct {
	name    string
	reports int
	// memory is the drift's correlation from one report to the next, scatter the share of
	// the variance that is not drift, and spikes the share of reports that are far too slow.
	memory, scatter, spikes float64
	// These are the targets, or what docs/accuracy.md admits where one is missed.
	mostFalse, leastFound float64
}

func (w weather) series(random *rand.Rand) []float64 {
	values, drift := make([]float64, w.reports), random.NormFloat64()
	for i := range values {
		drift = w.memory*drift + math.Sqrt(1-w.memory*w.memory)*random.NormFloat64()
		values[i] = math.Sqrt(1-w.scatter)*drift + math.Sqrt(w.scatter)*random.NormFloat64()
		if random.Float64() < w.spikes {
			values[i] += 4 + 10*random.Float64()
		}
	}
	return values
}

// trial counts what became of one series as it is, and of another with a step of 2.5 deviations.
func (w weather) trial(random *rand.Rand, counts map[string]int) {
	if fitLevels(w.series(random)).steps() > 0 {
		counts["false"]++
	}
	values, planted := w.series(random), w.reports/5+random.IntN(w.reports*3/5)
	for i := planted; i < len(values); i++ {
		values[i] += 2.5
	}
	f := fitLevels(values)
	if f.steps() == 0 {
		return
	}
	distance := func(step int) float64 { return math.Abs(float64(f.bounds[step] - planted)) }
	if step := f.weakest(distance); distance(step) <= 10 && f.level(step) > f.level(step-1) {
		counts["found"]++
		if distance(step) == 0 {
			counts["exact"]++
		}
		if first, last := f.places(step); first <= planted && planted <= last {
			counts["enclosed"]++
		}
	}
}

// With -v it prints the figures of docs/accuracy.md. Nothing was tuned on these seeds.
func TestErrorRates(t *testing.T) {
	for i, w := range []weather{
		{"independent", 100, 0, 0, 0, 0.05, 0.95},
		{"drift, correlation 0.5", 100, 0.5, 0, 0, 0.05, 0.95},
		{"the same, and 1 report in 20 far too slow", 100, 0.5, 0, 0.05, 0.05, 0.93},
		{"drift, correlation 0.7", 100, 0.7, 0, 0, 0.05, 0.79},
		{"drift, correlation 0.9", 100, 0.9, 0, 0, 0.05, 0.73},
		{"half that drift, half independent", 100, 0.9, 0.5, 0, 0.07, 0.89},
		{"independent", 30, 0, 0, 0, 0.05, 0.74},
		{"drift, correlation 0.5", 30, 0.5, 0, 0, 0.05, 0.5},
		{"drift, correlation 0.5", 1000, 0.5, 0, 0, 0.05, 0.95},
	} {
		random, counts := rand.New(rand.NewPCG(4051, uint64(i))), map[string]int{}
		total := *simulated * 100 / max(w.reports, 100)
		for range total {
			w.trial(random, counts)
		}
		share := func(what string) float64 { return float64(counts[what]) / float64(total) }
		row := fmt.Sprintf("| %s | %d | %d |", w.name, w.reports, total)
		for _, what := range []string{"false", "found", "enclosed", "exact"} {
			row += fmt.Sprintf(" %d (%.1f%%) |", counts[what], 100*share(what))
		}
		t.Log(row)
		// A count may lie two standard errors from its rate.
		chance := func(rate float64) float64 { return 2 * math.Sqrt(rate*(1-rate)/float64(total)) }
		if share("false") > w.mostFalse+chance(w.mostFalse) || share("found") < w.leastFound-chance(w.leastFound) {
			t.Errorf("outside the targets: %s", row)
		}
	}
}
