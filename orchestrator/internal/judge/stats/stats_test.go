package stats

import (
	"math"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want, relative float64) {
	t.Helper()
	if !(math.Abs(got-want) <= relative*math.Abs(want)) {
		t.Errorf("%s = %.12g, want %.12g", what, got, want)
	}
}

// The NIST Statistical Reference Datasets NumAcc1 to NumAcc4.
func TestMomentsOnNISTData(t *testing.T) {
	m := MomentsOf([]float64{10000001, 10000003, 10000002}, nil)
	near(t, "mean", m.Mean, 10000002, 0)
	near(t, "deviation", m.StdDev(), 1, 0)
	for _, x := range []float64{1, 1e6, 1e7} {
		m = MomentsOf(append([]float64{x + 0.2}, slices.Repeat([]float64{x + 0.1, x + 0.3}, 500)...), nil)
		near(t, "mean", m.Mean, x+0.2, 1e-14)
		near(t, "deviation", m.StdDev(), 0.1, 1e-7)
	}
}

// The example of Grubbs's test in the NIST/SEMATECH e-Handbook.
func TestGrubbsOnNISTData(t *testing.T) {
	values := []float64{199.31, 199.53, 200.19, 200.82, 201.92, 201.95, 202.18, 245.57}
	m := MomentsOf(values, nil)
	near(t, "G", (245.57-m.Mean)/m.StdDev(), 2.4688, 1e-4)
	near(t, "critical value", grubbsCritical(8), 2.1266, 1e-4)
	if got := Sort(values, nil).GrubbsFence(); got != (Fence{199.31, 202.18}) {
		t.Errorf("kept %v", got)
	}
	if got := Sort(append(values, 1e18, -1e15), nil).GrubbsFence(); got != (Fence{199.31, 202.18}) {
		t.Errorf("beside huge outliers, kept %v", got)
	}
}

// Example 17-6 of the US EPA's 2009 Unified Guidance.
func TestMannKendallOnEPAData(t *testing.T) {
	trend := MannKendall([]float64{480, 450, 490, 520, 485, 510, 510, 530, 510, 560, 560, 540, 590, 550, 600, 700, 570, 610, 650, 620, 830, 720, 590})
	near(t, "S", trend.S, 194, 0)
	near(t, "variance", trend.Variance, 1428, 1e-12)
	near(t, "z", trend.Z(), 5.1073, 1e-4)
	near(t, "p", trend.P(), 3.2676e-7, 1e-4)
	near(t, "p of a constant", MannKendall([]float64{1, 1, 1}).P(), 1, 0)
}

func TestNearestRank(t *testing.T) {
	for _, c := range []struct{ count, p50, p95 float64 }{{1, 1, 1}, {20, 10, 19}, {30, 15, 29}, {100, 50, 95}} {
		var values []float64
		for value := c.count; value > 0; value-- {
			values = append(values, value)
		}
		near(t, "p50", Sort(values, nil).NearestRank(500), c.p50, 0)
		near(t, "p95", Sort(values, nil).NearestRank(950), c.p95, 0)
	}
}

// Expected values are from SciPy 1.17: t.interval, ttest_rel and ttest_ind.
func TestIntervalsMatchSciPy(t *testing.T) {
	a := []float64{101.2, 98.7, 104.9, 99.5, 102.3, 97.8}
	b := []float64{96.1, 94.9, 99.0, 95.5, 96.4, 93.2}
	c := []float64{88.0, 95.5, 91.2, 102.4}
	mean := Mean(a)
	near(t, "mean's low end", mean.Value-mean.HalfWidth(), 97.98496043413441, 1e-10)

	paired := PairedLogRatio(a, b)
	near(t, "paired low end", math.Exp(paired.Value-paired.HalfWidth()), 1.0417056778734726, 1e-10)
	near(t, "paired high end", math.Exp(paired.Value+paired.HalfWidth()), 1.060271639295296, 1e-10)
	near(t, "paired p", paired.P(), 2.8523957695358507e-05, 1e-8)

	welch := LogRatio(mean, Mean(c))
	near(t, "Welch's degrees of freedom", welch.DF, 3.628374961086715, 1e-10)
	near(t, "Welch's high end", math.Exp(welch.Value+welch.HalfWidth()), 1.1812815813493496, 1e-10)

	if LogRatio(mean, Mean(c[:1])).HasSpread() {
		t.Error("a single value gave an interval")
	}
}

// Expected values are from NumPy's percentile and SciPy's median_abs_deviation and theilslopes.
func TestFencesMatchSciPy(t *testing.T) {
	values := []float64{12, 15, 11, 14, 13, 40, 12.5, 13.5, 14.5, 2}
	sorted := Sort(values, nil)
	near(t, "median", sorted.Median(), 13.25, 0)
	near(t, "IQR low", sorted.IQRFence().Low, 12.125-1.5*(14.375-12.125), 0)
	near(t, "IQR high", sorted.IQRFence().High, 14.375+1.5*(14.375-12.125), 0)
	near(t, "MAD high", sorted.MADFence().High, 13.25+3.5*1.25/0.6745, 1e-12)
	near(t, "z-score high", sorted.ZScoreFence().High, 14.75+3*9.615525639991468, 1e-12)
	near(t, "Sen's slope", SenSlope(values), -0.07142857142857142, 1e-12)
}

func TestHolm(t *testing.T) {
	for i, got := range Holm([]float64{0.01, 0.04, 0.03, 0.005, 0.9}) {
		near(t, "corrected p", got, []float64{0.04, 0.09, 0.09, 0.025, 0.9}[i], 1e-12)
	}
}

func TestBestSplitFindsAStep(t *testing.T) {
	split, found := BestSplit([]float64{5, 6, 5, 6, 5, 6, 5, 20, 21, 20}, 2)
	if !found || split.At != 7 || split.Separation() < 20 {
		t.Errorf("got %+v", split)
	}
}

// The p-values are those of the example in Benjamini and Hochberg (1995), section 4,
// where four hypotheses are rejected at 5%, and three by Bonferroni's rule.
func TestBenjaminiHochberg(t *testing.T) {
	p := []float64{1, 0.0001, 0.0004, 0.0019, 0.0095, 0.0201, 0.0278, 0.0298, 0.0344, 0.0459, 0.3240, 0.4262, 0.5719, 0.6528, 0.7590}
	for i, corrected := range BenjaminiHochberg(p) {
		if rejected := corrected < Alpha; rejected != (1 <= i && i <= 4) {
			t.Errorf("%v became %v", p[i], corrected)
		}
	}
	// 0.0278 × 15 / 6 is above the next one's 0.0298 × 15 / 7, which therefore serves both.
	if got := BenjaminiHochberg(p)[6]; math.Abs(got-0.0298*15/7) > 1e-12 {
		t.Errorf("0.0278 became %v", got)
	}
}
