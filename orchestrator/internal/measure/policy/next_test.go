package policy

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
	"github.com/orchestrate/orchestrate/schema"
)

var sampling = schema.Settings{Processes: 3, MaxProcesses: 10, MinSamples: 3, TargetWidthPct: 5, Budget: time.Minute}

// sample adds sets of a second each until Next stops. The first contender is the baseline.
func sample(settings schema.Settings, times ...func(set int) float64) (c Case, last Decision) {
	c.Contenders = make([]Contender, len(times))
	for {
		last = Next(c, settings)
		if !slices.Contains(last.Stops, "") {
			return c, last
		}
		for i, stop := range last.Stops {
			if own := &c.Contenders[i]; stop == "" {
				own.Processes, own.TimesNs = append(own.Processes, schema.Process{Set: len(c.Walls)}), append(own.TimesNs, times[i](len(c.Walls)))
			}
		}
		c.Walls = append(c.Walls, time.Second)
	}
}

func constant(int) float64      { return 100 }
func scattered(set int) float64 { return 100 + 40*float64(set%2) }

func counts(c Case) (processes []int) {
	for _, contender := range c.Contenders {
		processes = append(processes, len(contender.Processes))
	}
	return processes
}

func TestOnlyTheImpreciseAndTheirBaselineGoOn(t *testing.T) {
	c, last := sample(sampling, constant, constant, scattered)
	if !slices.Equal(counts(c), []int{10, 5, 10}) || last.Stops[1] != schema.StopPrecise || last.Stops[2] != schema.StopProcesses {
		t.Errorf("got %v processes, and the stops %v", counts(c), last.Stops)
	}
}

func TestTheBudgetEndsSamplingButNotBeforeTheLeastNumber(t *testing.T) {
	for budget, want := range map[time.Duration]int{0: 3, 3 * time.Second: 6} {
		settings := sampling
		settings.Budget = budget
		if c, last := sample(settings, constant, scattered); len(c.Walls) != want || last.Stops[1] != schema.StopBudget {
			t.Errorf("a budget of %v: %d sets, and the stops %v", budget, len(c.Walls), last.Stops)
		}
	}
}

func TestAnExactNumberOfProcessesIsKept(t *testing.T) {
	for _, exact := range []int{1, 2, 5} {
		settings := sampling
		settings.Processes, settings.MaxProcesses = exact, exact
		if c, _ := sample(settings, constant, constant, scattered); !slices.Equal(counts(c), []int{exact, exact, exact}) {
			t.Errorf("asked for %d, got %v", exact, counts(c))
		}
	}
}

func TestAPreciseContenderReturnsWhenTheMachineChangesSpeed(t *testing.T) {
	slowing := func(set int) float64 { return 100 * float64(1+min(1, set/5)) }
	c, _ := sample(sampling, slowing, slowing, func(set int) float64 { return slowing(set) * scattered(set) })
	// Precise after five sets, it misses the one that shows the change, and few after that.
	if own := c.Contenders[1].Processes; len(own) < 8 || own[5].Set != 6 {
		t.Errorf("got %v processes", counts(c))
	}
}

func TestTheSizeOfARatioDoesNotMoveTheStop(t *testing.T) {
	wavering := func(factor float64) func(int) float64 {
		return func(set int) float64 { return factor * (100 + 4*float64(set%2)) }
	}
	near, _ := sample(sampling, constant, wavering(1))
	far, _ := sample(sampling, constant, wavering(7))
	if len(near.Walls) != len(far.Walls) || len(near.Walls) <= 5 || len(near.Walls) == 10 {
		t.Errorf("%d sets near 1, and %d far from it", len(near.Walls), len(far.Walls))
	}
}

// Stopping at the first narrow interval covers only 91% at the worst of these spreads.
func TestIntervalsKeepTheirCoverage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, spread := range []float64{0.01, 0.025, 0.05, 0.07, 0.1} {
		const trials = 3000
		held := 0
		for range trials {
			c, _ := sample(sampling, constant, func(int) float64 { return 100 * (1 + spread*random.NormFloat64()) })
			if ratio := stats.PairedLogRatio(c.Contenders[1].TimesNs, c.Contenders[0].TimesNs); math.Abs(ratio.Value) <= ratio.HalfWidth() {
				held++
			}
		}
		if share := float64(held) / trials; share < 0.925 {
			t.Errorf("with a spread of %v, %.3f of the intervals hold the truth", spread, share)
		}
	}
}

func TestProcessesThatDifferGetFewerSamples(t *testing.T) {
	for _, c := range []struct {
		betweenProcesses, betweenSamples float64
		shortened                        bool
	}{{0.1, 0.02, true}, {0, 0.3, false}} {
		random := rand.New(rand.NewPCG(2, 1))
		soFar := Case{Contenders: make([]Contender, 2), Walls: slices.Repeat([]time.Duration{2 * time.Second}, 3)}
		for i := range soFar.Contenders {
			for set := range 3 {
				process := schema.Process{Set: set, Pace: schema.PacePlain, Turns: &schema.Turns{Samples: 60, PerTurn: 1}}
				for range 60 {
					factor := (1 + float64(i*set)*c.betweenProcesses) * (1 + c.betweenSamples*random.NormFloat64())
					process.Samples.ElapsedNs, process.Samples.Ops = append(process.Samples.ElapsedNs, 5e6*factor), append(process.Samples.Ops, 1)
				}
				own := &soFar.Contenders[i]
				own.Processes, own.TimesNs = append(own.Processes, process), append(own.TimesNs, sum(process.Samples.ElapsedNs)/60)
			}
		}
		if got := Next(soFar, sampling).Samples; got != map[bool]int{true: 15}[c.shortened] {
			t.Errorf("%+v: %d samples", c, got)
		}
	}
}
