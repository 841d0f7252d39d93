package gotest

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

const ms = 1e6

// script stands for a benchmark whose timed and untimed nanoseconds are functions of b.N.
type script func(n float64) (timed, untimed float64)

// play adds noise to the time, and the 50 µs of a request, and counts what is spent.
func (s script) play(seed uint64, noise float64, spent *time.Duration) func(int64) (timing, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(n int64) (timing, error) {
		timed, untimed := s(float64(n))
		timed *= 1 + noise*random.ExpFloat64()
		wall := time.Duration(timed + untimed + 0.05*ms)
		*spent += wall
		return timingOf(n, timed, wall), nil
	}
}

func TestLeastBatch(t *testing.T) {
	for name, c := range map[string]struct {
		script      script
		from, to    float64
		reason      string
		probeAtMost time.Duration
	}{
		"plain":              {func(n float64) (_, _ float64) { return 50 + 80*n, 0 }, ms, ms, "", 150 * time.Millisecond},
		"optimised away":     {func(n float64) (_, _ float64) { return 50 + 0.3*n, 0 }, ms, ms, "", 150 * time.Millisecond},
		"slow":               {func(n float64) (_, _ float64) { return 100 * ms * n, 0 }, ms, ms, "", 3 * time.Second},
		"slower than 1 s":    {func(n float64) (_, _ float64) { return 3000 * ms * n, 0 }, 0, 0, "", 4 * time.Second},
		"paused":             {func(n float64) (_, _ float64) { return 40 * n, 0.03 * ms * n }, ms, ms, "", time.Second},
		"short timed set-up": {func(n float64) (_, _ float64) { return 0.5*ms + 80*n, 0 }, 49 * ms, 53 * ms, "", 2 * time.Second},
		"short reset set-up": {func(n float64) (_, _ float64) { return 80 * n, 30 * ms }, 30 * ms, 31 * ms, "", 3 * time.Second},
		"cycle of 2 ms":      {func(n float64) (_, _ float64) { return 200*n - 100*math.Mod(n, 1e4)*(1-math.Mod(n, 1e4)/1e4), 0 }, 4 * ms, 16 * ms, "", 2 * time.Second},
		"long timed set-up":  {func(n float64) (_, _ float64) { return 50*ms + 80*n, 0 }, 0, 0, "set-up count in the time", time.Second},
		"long reset set-up":  {func(n float64) (_, _ float64) { return 80 * n, 2000 * ms }, 0, 0, "repeat about 2000 ms", 5 * time.Second},
		"no loop":            {func(float64) (_, _ float64) { return ms, 0 }, 0, 0, "does not grow", 100 * time.Millisecond},
		"quadratic":          {func(n float64) (_, _ float64) { return n * n, 0 }, 0, 0, "changes with b.N", 30 * time.Second},
		"n log n":            {func(n float64) (_, _ float64) { return 20 * n * math.Log2(n+1), 0 }, 0, 0, "changes with b.N", 10 * time.Second},
	} {
		for seed := range uint64(20) {
			var spent time.Duration
			least, err := leastBatch(c.script.play(seed, 0.01, &spent))
			if (err != nil) != (c.reason != "") || err != nil && !strings.Contains(err.Error(), c.reason) || float64(least) < c.from || float64(least) > c.to || spent > c.probeAtMost {
				t.Errorf("%s, seed %d: got %v and %v after %v, want %v to %v and %q within %v",
					name, seed, least, err, spent, time.Duration(c.from), time.Duration(c.to), c.reason, c.probeAtMost)
				break
			}
		}
	}
}

func TestNoiseSeldomForcesTheNativeLoop(t *testing.T) {
	plain, fallbacks := script(func(n float64) (_, _ float64) { return 50 + 80*n, 0 }), 0
	for seed := range uint64(1000) {
		if _, err := leastBatch(plain.play(seed, 0.3, new(time.Duration))); err != nil {
			fallbacks++
		}
	}
	if fallbacks > 5 {
		t.Errorf("%d of 1000 probes of a plain benchmark fell back", fallbacks)
	}
}

func TestPauseOf(t *testing.T) {
	for name, c := range map[string]struct {
		script script
		want   float64
	}{
		"plain":  {func(n float64) (_, _ float64) { return 80 * n, 5 * ms }, 0},
		"set-up": {func(n float64) (_, _ float64) { return 80 * n, 500 * ms * min(n, 2) }, 0},
		"paused": {func(n float64) (_, _ float64) { return 40 * n, 5*ms + 30_000*n }, 30_000},
		"paused, with a stall": {func(n float64) (_, _ float64) {
			if n > 1 && n < 200 {
				return 40 * n, 200 * ms
			}
			return 40 * n, 5*ms + 30_000*n
		}, 30_000},
	} {
		got, err := pauseOf(c.script.play(1, 0.01, new(time.Duration)))
		if err != nil || math.Abs(float64(got)-c.want) > c.want/100 {
			t.Errorf("%s: got %v and %v, want %v", name, got, err, time.Duration(c.want))
		}
	}
}
