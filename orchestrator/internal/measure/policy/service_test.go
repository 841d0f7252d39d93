package policy

import (
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

// warmAfter runs scripted batches of 100 ms, each of which fills one CPU, and tells when they are called warm.
func warmAfter(script func(at time.Duration) (costNs, compiled float64)) time.Duration {
	series := &schema.Samples{Readings: map[schema.Metric][]float64{}}
	for at := ServiceWarmupBatch; at < time.Minute; at += ServiceWarmupBatch {
		costNs, compiled := script(at)
		series.ElapsedNs, series.Ops = append(series.ElapsedNs, 1e8), append(series.Ops, 1e8/costNs)
		series.Readings[schema.WallNs] = append(series.Readings[schema.WallNs], 1e8)
		series.Readings[schema.Compiled] = append(series.Readings[schema.Compiled], compiled)
		if ServiceUnsettled(series) == Settled {
			return at
		}
	}
	return time.Minute
}

func TestAServerIsWarmOnceItsCostHasSettled(t *testing.T) {
	const second = time.Second
	for name, test := range map[string]struct {
		script   func(at time.Duration) (float64, float64)
		from, to time.Duration
	}{
		"steady":                  {func(time.Duration) (float64, float64) { return 20e3, 0 }, second, 2 * second},
		"too few requests so far": {func(time.Duration) (float64, float64) { return 400e3, 0 }, 2 * second, 3 * second},
		"falling for 5 s": {func(at time.Duration) (float64, float64) {
			return 20e3 + 20e3*max(0, 5-at.Seconds()), 0
		}, 5 * second, 11 * second},
		"level, but compiling for 6 s": {func(at time.Duration) (float64, float64) {
			return 20e3, 60 * min(6, at.Seconds())
		}, 6 * second, 9 * second},
		"resting for 0.8 s between three small tiers": {func(at time.Duration) (float64, float64) {
			return 20e3, 1 + 3*float64(min(3, at/(8*second/10)))
		}, 24 * second / 10, 5 * second},
	} {
		if got := warmAfter(test.script); got < test.from || got > test.to {
			t.Errorf("%s: warm after %v, want %v to %v", name, got, test.from, test.to)
		}
	}
}

func TestHeldRateIsRoundAndBelowHalf(t *testing.T) {
	for capacity, want := range map[float64]float64{0.5: 1, 10: 2, 990: 200, 1300: 500, 2600: 1000, 61_000: 20_000} {
		if got := HeldRate(capacity); got != want {
			t.Errorf("a capacity of %v gives %v, want %v", capacity, got, want)
		}
	}
}
