package analysis

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

// shaped has five processes of 50 samples near 1000 ns, with 2% noise.
func shaped(runtime string, random *rand.Rand, factor func(process, sample int) float64) schema.Result {
	processes := make([][]float64, 5)
	for p := range processes {
		for s := range 50 {
			processes[p] = append(processes[p], 1000*factor(p, s)*(1+0.02*random.NormFloat64()))
		}
	}
	return result("b", runtime, processes...)
}

func flat(int, int) float64 { return 1 }

func when(condition func(process, sample int) bool, factor float64) func(int, int) float64 {
	return func(process, sample int) float64 {
		if condition(process, sample) {
			return factor
		}
		return 1
	}
}

func codesOf(r schema.Result) (codes []string) {
	for _, warning := range r.Warnings {
		codes = append(codes, warning.Code)
	}
	return codes
}

func TestPlainNoiseRaisesNoWarning(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		if codes := codesOf(analyzed(t, shaped("base", random, flat)).Results[0]); codes != nil {
			t.Fatalf("got %v", codes)
		}
	}
}

func TestShapesAreNoticed(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for _, c := range []struct {
		code   string
		factor func(process, sample int) float64
		// alone and shared say whether to warn when the baseline is flat, and when it has the same shape.
		alone, shared bool
	}{
		{"drift", func(_, s int) float64 { return 1 + 0.003*float64(s) }, true, true},
		{"drift", func(_, s int) float64 { return 1 + 0.0005*float64(s) }, false, false},
		{"level-shift", when(func(p, s int) bool { return p == 2 && s < 20 }, 1.4), true, false},
		{"odd-process", when(func(p, _ int) bool { return p == 3 }, 1.5), true, false},
		{"bimodal", when(func(_, s int) bool { return s%3 == 0 }, 1.5), true, false},
		{"mean-differs", when(func(_, s int) bool { return s == 7 }, 10), true, true},
	} {
		alone := analyzed(t, shaped("base", random, flat), shaped("other", random, c.factor)).Results[1]
		shared := analyzed(t, shaped("base", random, c.factor), shaped("other", random, c.factor)).Results[1]
		if slices.Contains(codesOf(alone), c.code) != c.alone || slices.Contains(codesOf(shared), c.code) != c.shared {
			t.Errorf("%s: got %v alone and %v shared", c.code, codesOf(alone), codesOf(shared))
		}
	}
}

func TestReadingsAreNoticed(t *testing.T) {
	every := func(readings map[schema.Metric]float64) func(*schema.Process) {
		return func(p *schema.Process) {
			p.Samples.Readings = map[schema.Metric][]float64{}
			for metric, reading := range readings {
				p.Samples.Readings[metric] = slices.Repeat([]float64{reading}, 50)
			}
		}
	}
	for code, change := range map[string]func(*schema.Process){
		"starved":         every(map[schema.Metric]float64{schema.StarvedNs: 100}),
		"heavy-gc":        every(map[schema.Metric]float64{schema.GCCount: 1, schema.GCPauseNs: 300}),
		"few-collections": every(map[schema.Metric]float64{schema.GCCount: 0, schema.AllocBytes: 1000}),
		"near-empty-loop": func(p *schema.Process) { p.EmptyLoopNs = new(800.0) },
		"still-compiling": func(p *schema.Process) {
			every(map[schema.Metric]float64{schema.Compiled: 7})(p)
			p.Warmup, p.Samples.Readings[schema.Compiled][49] = &schema.Warmup{End: schema.WarmupFixed}, 8
		},
		"unsettled":    func(p *schema.Process) { p.Warmup = &schema.Warmup{End: schema.WarmupTimeout} },
		"noisy-warmup": func(p *schema.Process) { p.Warmup = &schema.Warmup{End: schema.WarmupSteadyNoisy} },
	} {
		r := shaped("base", rand.New(rand.NewPCG(3, 1)), flat)
		for i := range r.Processes {
			change(&r.Processes[i])
		}
		if got := codesOf(analyzed(t, r).Results[0]); !slices.Equal(got, []string{code}) {
			t.Errorf("got %v, want %s", got, code)
		}
	}
}
