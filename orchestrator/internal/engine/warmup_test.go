package engine

import (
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
		"empty heap": func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
			readings[schema.AllocBytes], readings[schema.GCCount] = float64(ops)*5000, 0
			if p.age < time.Second {
				return time.Duration(ops) * 7 * micro
			}
			readings[schema.GCCount] = 1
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

func TestWarmupWaitsForAHeavyCollectorToSizeItsHeap(t *testing.T) {
	for _, c := range []struct {
		name              string
		pauseShare        float64
		grows, from, upTo time.Duration
	}{
		{"heavy", 0.3, 1500 * time.Millisecond, 1500 * time.Millisecond, 2500 * time.Millisecond},
		{"light", 0.01, 1500 * time.Millisecond, 0, time.Second},
		{"heavy, with a leak", 0.3, time.Hour, 2900 * time.Millisecond, 3100 * time.Millisecond},
	} {
		process, _ := newBench(t).alone(func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
			elapsed := time.Duration(ops) * 10 * micro
			readings[schema.GCCount], readings[schema.GCPauseNs] = 1, c.pauseShare*float64(elapsed)
			readings[schema.RSSBytes] = 200e6*min(p.age.Seconds(), 0.5) + 20e6*min(p.age, c.grows).Seconds()
			return elapsed
		})
		took := time.Duration(sum(process.Warmup.Samples.ElapsedNs))
		if took < c.from || took > c.upTo || process.Warmup.End != schema.WarmupSteady {
			t.Errorf("%s: ended %s after %v, want %v to %v", c.name, process.Warmup.End, took, c.from, c.upTo)
		}
	}
}

func TestWarmupDoesNotWaitForCollectionsThatCameUnseen(t *testing.T) {
	process, _ := newBench(t).alone(func(_ *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
		readings[schema.AllocBytes], readings[schema.GCCount], readings[schema.RSSBytes] = float64(ops)*5000, 0, 50e6
		return time.Duration(ops) * 10 * micro
	})
	if process.Warmup.End != schema.WarmupSteady {
		t.Errorf("500 MB/s of garbage in 50 MB: ended %s, because %s", process.Warmup.End, process.Warmup.Waiting)
	}
}

func TestWarmupSaysWhyItEnded(t *testing.T) {
	for _, c := range []struct {
		name    string
		mode    schema.WarmupMode
		script  script
		end     schema.WarmupEnd
		waiting string
	}{
		{"calm", schema.ModeAdaptive, steady(10 * micro), schema.WarmupSteady, ""},
		{"noisy", schema.ModeAdaptive, jittery, schema.WarmupSteadyNoisy, ""},
		{"noisy under cv", schema.ModeCV, jittery, schema.WarmupTimeout, "CV"},
		{"slow calls", schema.ModeAdaptive, steady(200 * time.Millisecond), schema.WarmupTimeout, "fewer than 50"},
		{"ever compiling", schema.ModeAdaptive, func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration {
			readings[schema.Compiled] = float64(p.batches / 20)
			return time.Duration(ops) * micro
		}, schema.WarmupTimeout, "compiler"},
		{"ever slower", schema.ModeAdaptive, func(p *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
			return time.Duration(ops) * time.Duration(1000+1e6*p.age.Seconds()*p.age.Seconds())
		}, schema.WarmupTimeout, "still changing"},
	} {
		b := newBench(t)
		b.settings.WarmupMode = c.mode
		process, _ := b.alone(c.script)
		if w := process.Warmup; w.End != c.end || !strings.Contains(w.Waiting, c.waiting) {
			t.Errorf("%s: ended %s waiting for %q, want %s and %q", c.name, w.End, w.Waiting, c.end, c.waiting)
		}
	}
}
