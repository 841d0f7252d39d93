package noise

import (
	"fmt"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/orchestrate/orchestrate/adapters/proc/clock"
)

const (
	samples    = 100
	sampleTime = 5 * time.Millisecond

	// These are the target CVs of the high-precision and fast presets.
	quietCVPct = 2
	noisyCVPct = 10
)

// Measure times one fixed piece of work again and again, for about half a second.
func Measure() Finding {
	composite := make([]bool, 20_000)
	timeBatch := func(calls int) time.Duration {
		elapsed := clock.Start()
		for range calls {
			sieve(composite)
		}
		return elapsed()
	}
	calls := 1
	for min(timeBatch(calls), timeBatch(calls)) < sampleTime*3/4 {
		calls += calls/2 + 1
	}
	times := make([]float64, samples)
	for i := range times {
		times[i] = timeBatch(calls).Seconds()
	}
	return judgeTimes(times)
}

// sieve keeps a core's units busy, and so feels a neighbour on the same core.
func sieve(composite []bool) {
	clear(composite)
	for i := 2; i < len(composite); i++ {
		for multiple := 2 * i; !composite[i] && multiple < len(composite); multiple += i {
			composite[multiple] = true
		}
	}
}

func judgeTimes(times []float64) Finding {
	mean, deviation := stat.MeanStdDev(times, nil)
	cvPct := 100 * deviation / mean
	level, advice := "low", ""
	switch {
	case cvPct > noisyCVPct:
		level, advice = "high", "trust ratios from paired rounds, which cancel most of this, rather than times or separate runs"
	case cvPct > quietCVPct:
		level, advice = "moderate", "for differences of a few percent, use --preset high-precision"
	}
	return Finding{"measured", fmt.Sprintf("%s: the same work varies by %.1f%% (CV of %d samples)", level, cvPct, len(times)), advice}
}
