package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// share counts the observations of which something holds, with Wilson's 95% interval.
func (t tally) share(holds func(observation) bool) string {
	if len(t) == 0 {
		return "–"
	}
	const z = 1.96
	count, n := float64(len(t.where(holds))), float64(len(t))
	middle, reach := (count+z*z/2)/(n+z*z), z*math.Sqrt(count*(n-count)/n+z*z/4)/(n+z*z)
	return fmt.Sprintf("%.0f of %.0f, %.0f%% [%.0f, %.0f]", count, n, 100*count/n, 100*max(0, middle-reach), 100*(middle+reach))
}

// estimate gives a figure with its 95% bootstrap interval. Whole trials are resampled,
// since the observations of one share their baseline and their moment.
func (t tally) estimate(format string, figure func(tally) float64) string {
	if len(t) == 0 {
		return "–"
	}
	trials := t.by(func(o observation) string { return o.trial })
	if len(trials) < 2 {
		return fmt.Sprintf(format, figure(t))
	}
	random := rand.New(rand.NewPCG(1, 1))
	figures := make([]float64, 2000)
	for i := range figures {
		var drawn tally
		for range trials {
			drawn = append(drawn, trials[random.IntN(len(trials))]...)
		}
		figures[i] = figure(drawn)
	}
	slices.Sort(figures)
	return fmt.Sprintf(format+" ["+format+", "+format+"]", figure(t), figures[len(figures)/40], figures[len(figures)*39/40])
}

func meanOf(of func(observation) float64) func(tally) float64 {
	return func(t tally) float64 { return t.mean(of) }
}

func (t tally) rmsError() string { return t.estimate("%.1f%%", tally.rmsErrorPct) }
