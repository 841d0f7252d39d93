package history

import (
	"math"
	"slices"
)

// These were chosen on simulated series, and TestErrorRates measures them on others.
const (
	// price is what a step must add to twice the log-likelihood.
	price = 12.2
	// leastDeviations keeps slow drift from passing for a row of small steps.
	leastDeviations = 1.65
	// doubt is how much worse than the best place another may fit and still be the step's.
	doubt = 10
)

// leastRun is how many values make a level. Fewer cannot be told from a busy machine.
const leastRun = 3

// fit describes a series of logarithms as levels with noise around them.
type fit struct {
	// values has its spikes removed, and sums holds its running totals.
	values, sums []float64
	// bounds has the index at which each level starts, and then the length of the series.
	bounds []int
}

// fitLevels cuts a series into far too many levels, joins the most alike two by two,
// and keeps the stage that scored best.
func fitLevels(series []float64) fit {
	f := fit{values: withoutSpikes(series), sums: []float64{0}}
	for i, value := range f.values {
		f.sums = append(f.sums, f.sums[i]+value)
	}
	f.bounds = append(f.cut(0, len(series)), len(series))
	best, bestScore := f, math.Inf(1)
	for f.steps() > 0 {
		weakest := f.weakest(f.gainOf)
		if !f.small(weakest) {
			if score := f.score(); score <= bestScore {
				best, bestScore = f, score
			}
		}
		f = f.without(weakest)
	}
	if f.score() <= bestScore {
		return f
	}
	return best.pruned()
}

// pruned drops the steps that are small against the noise, or do not pay their price alone.
func (f fit) pruned() fit {
	for f.steps() > 0 {
		scoreWithout := func(step int) float64 { return f.without(step).score() }
		if smallest := f.weakest(f.size); f.small(smallest) {
			f = f.without(smallest)
		} else if idle := f.weakest(scoreWithout); scoreWithout(idle) <= f.score() {
			f = f.without(idle)
		} else {
			break
		}
	}
	return f
}

// steps are numbered from 1: step i leads to level i.
func (f fit) steps() int { return len(f.bounds) - 2 }

func (f fit) mean(from, to int) float64 { return (f.sums[to] - f.sums[from]) / float64(to-from) }

func (f fit) level(i int) float64 { return f.mean(f.bounds[i], f.bounds[i+1]) }

func (f fit) size(step int) float64 { return math.Abs(f.level(step) - f.level(step-1)) }

func (f fit) small(step int) bool {
	return f.size(step) < leastDeviations*math.Sqrt(f.noise().variance())
}

// gain is the sum of squares that a step at the given index explains.
func (f fit) gain(from, at, to int) float64 {
	size := f.mean(at, to) - f.mean(from, at)
	return size * size * float64(at-from) * float64(to-at) / float64(to-from)
}

func (f fit) gainOf(step int) float64 {
	return f.gain(f.bounds[step-1], f.bounds[step], f.bounds[step+1])
}

func (f fit) bestPlace(from, to int) int {
	best := from + leastRun
	for at := best + 1; at <= to-leastRun; at++ {
		if f.gain(from, at, to) > f.gain(from, best, to) {
			best = at
		}
	}
	return best
}

// cut halves a stretch at its best place until no part has room for a step.
func (f fit) cut(from, to int) (starts []int) {
	if to-from < 2*leastRun {
		return []int{from}
	}
	at := f.bestPlace(from, to)
	return append(f.cut(from, at), f.cut(at, to)...)
}

func (f fit) weakest(strength func(step int) float64) (weakest int) {
	least := math.Inf(1)
	for step := 1; step <= f.steps(); step++ {
		if s := strength(step); s < least {
			weakest, least = step, s
		}
	}
	return weakest
}

// without removes a step, and lets its neighbours move to where they now fit best.
func (f fit) without(step int) fit {
	f.bounds = slices.Delete(slices.Clone(f.bounds), step, step+1)
	for i := max(step-1, 1); i <= min(step, f.steps()); i++ {
		f.bounds[i] = f.bestPlace(f.bounds[i-1], f.bounds[i+1])
	}
	return f
}

func (f fit) noise() noise {
	residuals := make(noise, 0, len(f.values))
	for i := range f.steps() + 1 {
		level := f.level(i)
		for _, value := range f.values[f.bounds[i]:f.bounds[i+1]] {
			residuals = append(residuals, value-level)
		}
	}
	return residuals
}

// score is lower for the better fit. Drift explains a shift for free, so a step
// must explain it better by its price.
func (f fit) score() float64 {
	count, steps := float64(len(f.values)), float64(f.steps())
	// A longer series has more places at which chance can pass for a step.
	each := price + 2*math.Log(max(count/100, 1))
	// Each level is fitted to the noise too, which flatters a short series most.
	return f.noise().misfit() + each*steps*count/max(count-1-steps, 1)
}

// places gives the first and the last index at which a step may really lie.
func (f fit) places(step int) (first, last int) {
	from, at, to := f.bounds[step-1], f.bounds[step], f.bounds[step+1]
	n := f.noise()
	enough := f.gainOf(step) - doubt*n.variance()*(1+2*n.memory())
	first, last = at, at
	for other := from + 1; other < to; other++ {
		if f.gain(from, other, to) >= enough {
			first, last = min(first, other), max(last, other)
		}
	}
	return first, last
}
