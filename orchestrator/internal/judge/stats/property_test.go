package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomValues(random *rand.Rand) []float64 {
	values := make([]float64, 1+random.IntN(40))
	for i := range values {
		// Rounding makes ties, and the exponential makes outliers.
		values[i] = math.Round(10 + 5*math.Exp(1.5*random.NormFloat64()))
	}
	return values
}

func TestWeightsEqualRepetition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		values := append(randomValues(random), 7)
		var weights, repeated []float64
		for _, value := range values {
			count := 1 + random.IntN(4)
			weights, repeated = append(weights, float64(count)), append(repeated, slices.Repeat([]float64{value}, count)...)
		}
		a, b := Sort(values, weights), Sort(repeated, nil)
		near(t, "median", a.Median(), b.Median(), 0)
		near(t, "p95", a.NearestRank(950), b.NearestRank(950), 0)
		near(t, "MAD", a.MAD(), b.MAD(), 0)
		near(t, "IQR fence", a.IQRFence().High, b.IQRFence().High, 0)
		near(t, "variance", MomentsOf(values, weights).Variance(), MomentsOf(repeated, nil).Variance(), 1e-9)
		near(t, "error", Rate(values, slices.Repeat([]float64{1}, len(values)), weights).StdErr, Mean(repeated).StdErr, 1e-9)
	}
}

func TestEveryFenceKeepsSomethingAndLeavesItsInputAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 500 {
		values := randomValues(random)
		original := slices.Clone(values)
		s := Sort(values, nil)
		for _, fence := range []Fence{s.IQRFence(), s.MADFence(), s.ZScoreFence(), s.GrubbsFence()} {
			if !slices.ContainsFunc(values, fence.Holds) || !slices.Equal(values, original) {
				t.Fatalf("%v on %v", fence, original)
			}
		}
	}
}

func TestRatioIntervalsCoverTheTruth95PercentOfTheTime(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	const trials, truth = 4000, 1.3
	var paired, independent float64
	covers := func(e Estimate) float64 {
		if math.Abs(e.Value-math.Log(truth)) <= e.HalfWidth() {
			return 1
		}
		return 0
	}
	noise := func(size float64) float64 { return math.Exp(size * random.NormFloat64()) }
	for range trials {
		var a, b, alone []float64
		for range 6 {
			machine := noise(0.1)
			a, b = append(a, truth*machine*noise(0.02)), append(b, machine*noise(0.02))
			alone = append(alone, noise(0.1)*noise(0.02))
		}
		paired += covers(PairedLogRatio(a, b))
		independent += covers(LogRatio(Mean(a), Mean(alone)))
	}
	near(t, "paired coverage", paired/trials, 0.95, 0.015)
	near(t, "independent coverage", independent/trials, 0.95, 0.015)
}
