package history

import (
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
)

const (
	// leastVariance stands in for that of values that repeat exactly.
	leastVariance = 1e-8
	// spikeDeviations is how far from its neighbours a value must lie to be a spike.
	spikeDeviations = 3.5
)

// noise is what the levels of a series leave unexplained.
type noise []float64

func (n noise) variance() float64 {
	var squares float64
	for _, value := range n {
		squares += value * value
	}
	return max(squares/float64(len(n)), leastVariance)
}

// memory is the correlation of each value with the next, if that is positive.
func (n noise) memory() float64 {
	var products float64
	for i, next := range n[1:] {
		products += n[i] * next
	}
	return max(products/float64(len(n))/n.variance(), 0)
}

// drift is a kind of noise: a machine whose speed wanders, keeping the share memory of
// its offset from one report to the next, measured with an error that makes up the
// share scatter of the whole variance.
type drift struct{ memory, scatter float64 }

var drifts = []drift{
	{0, 0}, {0.2, 0}, {0.35, 0}, {0.5, 0}, {0.62, 0}, {0.73, 0}, {0.82, 0}, {0.9, 0}, {0.96, 0},
	{0.8, 0.25}, {0.8, 0.5}, {0.9, 0.25}, {0.9, 0.5}, {0.9, 0.75},
}

// misfit is minus twice the log-likelihood, up to a constant, under the drift that fits best.
func (n noise) misfit() float64 {
	least := math.Inf(1)
	for _, d := range drifts {
		least = min(least, d.misfit(n))
	}
	return least
}

// misfit predicts each value from the earlier ones with a Kalman filter.
func (d drift) misfit(n noise) float64 {
	// The filter's weights have settled after this many values.
	const settled = 16
	var offset, squares, logSpreads, spread, logSpread, weight float64
	uncertainty := 1 - d.scatter
	for i, value := range n {
		if i < settled {
			spread = uncertainty + d.scatter
			logSpread, weight = math.Log(spread), uncertainty/spread
			uncertainty = d.memory*d.memory*uncertainty*(1-weight) + (1-d.scatter)*(1-d.memory*d.memory)
		}
		surprise := value - offset
		squares, logSpreads = squares+surprise*surprise/spread, logSpreads+logSpread
		offset = d.memory * (offset + weight*surprise)
	}
	count := float64(len(n))
	return count*math.Log(max(squares/count, leastVariance)) + logSpreads
}

// withoutSpikes replaces a value that is far from the median of those around it.
// That median follows any level that lasts leastRun values, so steps stay.
func withoutSpikes(series []float64) []float64 {
	const window = 2*leastRun - 1
	if len(series) < window {
		return series
	}
	moves := make([]float64, len(series)-1)
	for i := range moves {
		moves[i] = math.Abs(series[i+1] - series[i])
	}
	// The median distance between two normal values is 0.954 deviations.
	far := spikeDeviations * stats.Median(moves) / 0.954
	smooth := slices.Clone(series)
	for i, value := range series {
		from := min(max(i-window/2, 0), len(series)-window)
		if median := stats.Median(series[from : from+window]); math.Abs(value-median) > far {
			smooth[i] = median
		}
	}
	return smooth
}
