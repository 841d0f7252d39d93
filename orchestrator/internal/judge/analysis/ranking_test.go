package analysis

import (
	"fmt"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orchestrate/orchestrate/schema"
)

// steady has three processes within 1% of a time.
func steady(benchmark, runtime string, ns float64) schema.Result {
	return levels(benchmark, runtime, 0.99*ns, ns, 1.01*ns)
}

func wantRanks(t *testing.T, ranking schema.Ranking, want ...string) {
	t.Helper()
	var got []string
	for _, place := range ranking.Places {
		got = append(got, fmt.Sprint(place.Rank, " ", place.Name))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("places: -want +got:\n%s", diff)
	}
}

func TestAnyTwoAreComparedInPairs(t *testing.T) {
	// The machine's speed doubles and trebles between sets, which only pairing cancels.
	ranking := analyzed(t, levels("b", "base", 400, 800, 1200), levels("b", "x", 110, 220, 330), levels("b", "y", 100, 200, 300)).Rankings[0]
	wantRanks(t, ranking, "1 y", "2 x", "3 base")
	near(t, "y over x", ranking.Pairs[0].Ratio, 100.0/110)
}

func TestThoseWithoutAVerdictShareARank(t *testing.T) {
	ranking := analyzed(t, steady("b", "base", 300), levels("b", "x", 95, 100, 108), levels("b", "y", 105, 100, 95)).Rankings[0]
	wantRanks(t, ranking, "1 y", "1 x", "3 base")
}

func TestPairsAreCorrectedForTheirNumber(t *testing.T) {
	// The differences x/200 − y/100 are −0.1, 0 and 0.1, so t = ln 2 / (0.1/√3). With two
	// degrees of freedom p = 1 − t/√(t²+2). It is the least of three, so Holm trebles it.
	ranking := analyzed(t, levels("b", "base", 1, 300, 899), levels("b", "x", 180, 200, 220), levels("b", "y", 100, 100, 100)).Rankings[0]
	student := math.Ln2 / (0.1 / math.Sqrt(3))
	near(t, "adjusted p", *ranking.Pairs[0].AdjustedP, 3*(1-student/math.Sqrt(student*student+2)))
}

func TestALeadThatDoesNotHoldEverywhere(t *testing.T) {
	results := []schema.Result{steady("a", "base", 300), steady("a", "x", 100), steady("b", "base", 100), steady("b", "x", 200)}
	// If b counted twice, it would be behind.
	wantRanks(t, analyzed(t, results...).Rankings[0], "1 x", "1 base")

	ranking := analyzed(t, append(results, steady("c", "base", 1600), steady("c", "x", 300))...).Rankings[0]
	wantRanks(t, ranking, "1 x", "2 base")
	near(t, "the cube root of 1/3 × 2 × 3/16", ranking.Pairs[0].Ratio, 0.5)
	if pair := ranking.Pairs[0]; pair.Wins != 2 || pair.Losses != 1 || pair.FirstLoss != "b" {
		t.Errorf("got %+v", pair)
	}
}

func TestOnlyUsableSharedBenchmarksCount(t *testing.T) {
	cold := steady("c", "x", 1e6)
	cold.Processes[0].Warmup = &schema.Warmup{Cold: true}
	ranking := analyzed(t,
		steady("a", "base", 200), steady("a", "x", 100), steady("a", "rare", 1),
		steady("b", "base", 200), steady("b", "x", 100),
		steady("c", "base", 200), cold,
		steady("d", "base", 1),
	).Rankings[0]
	wantRanks(t, ranking, "1 x", "2 base")
	near(t, "ratio", ranking.Pairs[0].Ratio, 0.5)
	if diff := cmp.Diff([][]string{{"a", "b"}, {"c", "d"}, {"rare"}}, [][]string{ranking.Benchmarks, ranking.LeftOut, ranking.Unranked}); diff != "" {
		t.Error(diff)
	}
}

func TestOneProcessDecidesNoRank(t *testing.T) {
	ranking := analyzed(t, result("b", "base", []float64{999, 1000, 1001}), result("b", "x", []float64{9, 10, 11})).Rankings[0]
	wantRanks(t, ranking, "1 x", "1 base")
	if pair := ranking.Pairs[0]; pair.Interval != nil || pair.AdjustedP != nil {
		t.Errorf("got %+v", pair)
	}
}

func TestUnclearRowsDoNotAddUpToARank(t *testing.T) {
	var results []schema.Result
	for b := range 30 {
		results = append(results, levels(fmt.Sprint(b), "base", 100, 100), levels(fmt.Sprint(b), "x", 300, 500))
	}
	ranking := analyzed(t, results...).Rankings[0]
	wantRanks(t, ranking, "1 base", "1 x")
	if ranking.Pairs[0].Interval.High >= 1 {
		t.Errorf("the mean alone would not have decided: %+v", ranking.Pairs[0].Interval)
	}
}

func TestOnlyTheBestFiftyAreRanked(t *testing.T) {
	var results []schema.Result
	for i := 3000; i > 0; i-- {
		results = append(results, steady("b", fmt.Sprint(i), float64(i)))
	}
	ranking := analyzed(t, results...).Rankings[0]
	if len(ranking.Places) != 50 || len(ranking.Pairs) != 50*49/2 || ranking.Beyond != 2950 || ranking.Places[0].Name != "1" {
		t.Errorf("%d places from %s, %d pairs, %d beyond", len(ranking.Places), ranking.Places[0].Name, len(ranking.Pairs), ranking.Beyond)
	}
}

func TestCompleteRanksAnOlderReportAndKeepsItsVerdicts(t *testing.T) {
	report := analyzed(t, steady("b", "base", 200), steady("b", "x", 100))
	report.Rankings, report.Results[1].Comparison.Verdict = nil, schema.VerdictUnclear
	Complete(report)
	wantRanks(t, report.Rankings[0], "1 x", "1 base")
}

func TestASlowerPlaceNeverRanksAboveAFasterOne(t *testing.T) {
	// base clearly loses to x. noisy is the slowest, but loses to nobody.
	ranking := analyzed(t, steady("b", "base", 120), steady("b", "x", 100), levels("b", "noisy", 20, 130, 300)).Rankings[0]
	wantRanks(t, ranking, "1 x", "1 base", "1 noisy")
	if ranking.Pairs[0].Verdict != schema.VerdictFaster {
		t.Errorf("got %+v", ranking.Pairs[0])
	}
}

func TestAnUpperBoundThatCouldBeFasterLeavesNoWinner(t *testing.T) {
	for ns, want := range map[float64][]string{95: {"cold"}, 900: nil} {
		cold := steady("b", "cold", ns)
		cold.Processes[0].Warmup = &schema.Warmup{Cold: true}
		ranking := analyzed(t, steady("b", "base", 100), steady("b", "x", 200), cold).Rankings[0]
		if diff := cmp.Diff(want, ranking.Challengers); diff != "" {
			t.Errorf("at most %v ns: %s", ns, diff)
		}
	}
}

func TestAMeanAndItsPairHaveOneVerdictAndItsReason(t *testing.T) {
	report := analyzed(t, steady("a", "base", 300), steady("a", "x", 100), steady("b", "base", 100), steady("b", "x", 200))
	mean, pair := report.GeoMeans[0], report.Rankings[0].Pairs[0]
	if mean.Interval.High >= 1 || mean.Verdict != schema.VerdictUnclear || pair.Verdict != schema.VerdictUnclear || mean.Withheld != schema.WithheldMixed || pair.Withheld != schema.WithheldMixed {
		t.Errorf("got %+v and %+v", mean, pair)
	}
}

func TestAContrastNeedsNoAnalysis(t *testing.T) {
	// As in TestPairsAreCorrectedForTheirNumber, the differences are −0.1, 0 and 0.1.
	x, y := levels("b", "x", 180, 200, 220), levels("b", "y", 100, 100, 100)
	c, _ := ContrastOf(&x, &y, schema.MeasureTime)
	near(t, "ratio", c.Ratio, 2)
	near(t, "standard error", c.StdErr, 0.1/math.Sqrt(3))
	if _, found := ContrastOf(&x, &y, schema.MeasureAllocs); found {
		t.Error("allocations were never counted")
	}
}
