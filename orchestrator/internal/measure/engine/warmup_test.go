package engine

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

const micro = time.Microsecond

func gaps(marks []int) []int {
	var gaps []int
	for i := 1; i < len(marks); i++ {
		gaps = append(gaps, marks[i]-marks[i-1])
	}
	return gaps
}

func TestFixedWarmupIsExactAndCollectsEvery20(t *testing.T) {
	for _, iterations := range []int{0, 1, 70} {
		b := newBench(t)
		b.settings.WarmupMode, b.settings.WarmupIterations = schema.ModeFixed, iterations
		process, child := b.alone(steady(10 * micro))
		if got := process.Warmup.Samples.Len(); got != iterations || process.Warmup.End != schema.WarmupFixed {
			t.Errorf("asked for %d iterations, got %d ending %s", iterations, got, process.Warmup.End)
		}
		if got := gaps(child.collectedAfter); iterations == 70 && (len(got) != 2 || got[0] != 20 || got[1] != 20) {
			t.Errorf("collections came %v batches apart, want three that are 20 apart", got)
		}
	}
}

func TestCVWarmupTakes50IterationsAndCollectsEvery10(t *testing.T) {
	b := newBench(t)
	b.settings.WarmupMode = schema.ModeCV
	process, child := b.alone(steady(10 * micro))
	if got := process.Warmup.Samples.Len(); got != 50 || process.Warmup.End != schema.WarmupCV {
		t.Errorf("got %d iterations ending %s", got, process.Warmup.End)
	}
	if got := gaps(child.collectedAfter); len(got) != 3 || got[0] != 10 || got[2] != 10 {
		t.Errorf("collections came %v batches apart", got)
	}
}

// tiered is three times too slow, and perfectly calm, until its last compilation.
func tiered(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
	tier := min(3, 1+p.age/(200*time.Millisecond))
	readings[schema.Compiled] = float64(tier)
	if tier < 3 {
		return time.Duration(ops) * 30 * micro
	}
	return time.Duration(ops) * 10 * micro
}

func jittery(p *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
	return time.Duration(ops) * time.Duration(8+2*(p.batches%3)) * micro
}

func TestAdaptiveWarmupOutlastsFalsePlateaus(t *testing.T) {
	plateaus := map[string]script{
		"compiler": tiered,
		"fresh pages": func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
			readings[schema.RSSBytes] = 0.2 * float64(min(p.age, time.Second))
			if p.age < time.Second {
				return time.Duration(ops) * 14 * micro
			}
			return time.Duration(ops) * 10 * micro
		},
	}
	for name, plateau := range plateaus {
		process, _ := newBench(t).alone(plateau)
		if got := nsPerOp(process.Samples); got != 10_000 || process.Warmup.End != schema.WarmupSteady {
			t.Errorf("%s: measured %v ns after a warm-up that ended %s, want the final 10000", name, got, process.Warmup.End)
		}
		b := newBench(t)
		b.settings.WarmupMode = schema.ModeCV
		if process, _ = b.alone(plateau); process.Samples.NsPerOp(0) == 10_000 {
			t.Errorf("%s: the plateau does not fool even the CV rule", name)
		}
	}
}

// compilingUntil halves its time when its compiler ends.
func compilingUntil(end time.Duration) script {
	return func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
		if readings[schema.Compiled] = float64(1 + min(p.age, end)/(20*time.Millisecond)); p.age < end {
			return time.Duration(ops) * 20 * micro
		}
		return time.Duration(ops) * 10 * micro
	}
}

func leaking(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
	readings[schema.RSSBytes] = float64(p.age)
	return time.Duration(ops) * 10 * micro
}

func TestWarmupGoesOnPastItsTimeoutUpToTheCap(t *testing.T) {
	const second = time.Second
	for _, c := range []struct {
		name     string
		script   script
		limit    time.Duration
		from, to time.Duration
		waiting  string
	}{
		{"calm", steady(10 * micro), 30 * second, 0, second / 5, ""},
		{"noisy", jittery, 30 * second, 0, second / 5, ""},
		{"slow calls", steady(2 * second), 30 * second, 4 * second, 4 * second, ""},
		{"a slow compiler", compilingUntil(8 * second), 30 * second, 8 * second, 13 * second, ""},
		{"a hard timeout", compilingUntil(8 * second), 3 * second, 3 * second, 31 * second / 10, "compiler"},
		{"ever compiling", compilingUntil(time.Hour), 30 * second, 30 * second, 31 * second, "compiler"},
		{"ever faster", func(p *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
			return time.Duration(float64(ops) * 1e5 / (0.01 + p.age.Seconds()))
		}, 30 * second, 30 * second, 31 * second, "falling"},
		{"a leak of 1 GB/s on a machine with 8 GiB", leaking, 30 * second, 4 * second, 5 * second, "memory"},
	} {
		b := newBench(t)
		b.settings.WarmupCap = c.limit
		process, _ := b.alone(c.script)
		w, cold := process.Warmup, c.waiting != ""
		took := time.Duration(sum(w.Samples.ElapsedNs))
		if w.Cold != cold || (w.End == schema.WarmupTimeout) != cold || !strings.Contains(w.Waiting, c.waiting) || took < c.from || took > c.to {
			t.Errorf("%s: ended %s after %v, waiting for %q", c.name, w.End, took, w.Waiting)
		}
	}
}

func TestANoisyCVWarmupTimesOutButIsNotCold(t *testing.T) {
	b := newBench(t)
	b.settings.WarmupMode = schema.ModeCV
	if process, _ := b.alone(jittery); process.Warmup.End != schema.WarmupTimeout || process.Warmup.Cold {
		t.Errorf("got %s, cold: %v", process.Warmup.End, process.Warmup.Cold)
	}
}

func TestSamplesFromBeforeARelapseDoNotCount(t *testing.T) {
	const late = 400 * time.Millisecond
	for name, relapsing := range map[string]script{
		"the compiler starts again": func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
			if readings[schema.Compiled] = 100; p.age < late {
				return time.Duration(ops) * 30 * micro
			}
			readings[schema.Compiled] = 110
			return time.Duration(ops) * 10 * micro
		},
		"the heap takes a step": func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
			elapsed := time.Duration(ops) * 10 * micro
			if p.age >= late/2 && p.age < late {
				elapsed *= 4
			}
			readings[schema.RSSBytes] = 1e8 + float64(max(0, min(p.age+elapsed, late+50*time.Millisecond)-late/2))
			return elapsed
		},
	} {
		b := newBench(t)
		calm, _ := b.contender(steady(10 * micro))
		other, _ := b.contender(relapsing)
		outcomes := b.run(1, calm, other)
		process := outcomes[1].Process
		if got := nsPerOp(process.Samples); got != 10_000 || process.Warmup.Cold || process.Samples.Len() != 50 || !slices.Equal(process.Samples.Round, outcomes[0].Process.Samples.Round) {
			t.Errorf("%s: %d samples of %v ns, cold: %v", name, process.Samples.Len(), got, process.Warmup.Cold)
		}
	}
}

func TestALeakWithoutACollectorIsMeasuredAfterASecond(t *testing.T) {
	b := newBench(t)
	leaking, _ := b.contender(func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
		readings[schema.RSSBytes] = 0.2 * float64(p.age)
		return time.Duration(ops) * 10 * micro
	})
	leaking.Program.Unmanaged = true
	process := b.run(1, leaking)[0].Process
	if process.Warmup.Cold || nsPerOp(process.Samples) != 10_000 || b.now < time.Second || b.now > 2*time.Second {
		t.Errorf("after %v it was waiting for %q", b.now, process.Warmup.Waiting)
	}
}
