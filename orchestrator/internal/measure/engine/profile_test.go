package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// stopwatch samples a scripted process: one stack, which weighs the time that it ran.
type stopwatch struct {
	process *scripted
	refused adapters.ProfileKind
	began   time.Duration
}

func (s *stopwatch) Begin(_ context.Context, kind adapters.ProfileKind) error {
	if s.began = s.process.age; kind == s.refused {
		return errors.ErrUnsupported
	}
	return nil
}

func (s *stopwatch) End(context.Context) (adapters.Capture, error) {
	return adapters.Capture{Stacks: []adapters.Stack{{Weight: (s.process.age - s.began).Seconds()}}}, nil
}

type profiled struct {
	adapters.Process
	profiler adapters.Profiler
}

func (p profiled) Info() adapters.Info {
	info := p.Process.Info()
	info.Profiler = p.profiler
	return info
}

func TestProfilesAreTakenInTurnsAndOneFailureSparesTheOthers(t *testing.T) {
	b := newBench(t)
	var contenders []Contender
	for _, refused := range []adapters.ProfileKind{"", adapters.ProfileAlloc, adapters.ProfileCPU} {
		contender, process := b.contender(steady(10 * micro))
		contender.Earlier = []schema.Process{{Turns: &schema.Turns{Samples: 50, PerTurn: 1, SampleTime: 5 * time.Millisecond}}}
		start := contender.Program.Launch
		contender.Program.Launch = func(ctx context.Context, launch adapters.Launch) (adapters.Process, error) {
			started, err := start(ctx, launch)
			return profiled{started, &stopwatch{process: process, refused: refused}}, err
		}
		contenders = append(contenders, contender)
	}
	set := Set{
		Settings: b.settings, Random: rand.New(rand.NewPCG(1, 1)), Machine: schema.Machine{Cores: 2},
		Now: func() time.Time { return time.Unix(0, 0).Add(b.now) }, OnLongWarmup: func(int) {},
	}
	got := set.Profile(t.Context(), contenders, func(time.Duration) time.Duration { return 2 * time.Second })
	for i, profiled := range got[:2] {
		if profiled.Err != nil || (profiled.Allocations == nil) != (i == 1) {
			t.Fatalf("contender %d gave %+v", i, profiled)
		}
		if seconds := profiled.CPU.Stacks[0].Weight; seconds < 2 || seconds > 2.05 {
			t.Errorf("contender %d was sampled for %v s, want 2", i, seconds)
		}
	}
	if !errors.Is(got[2].Err, errors.ErrUnsupported) {
		t.Errorf("without a profiler: %v", got[2].Err)
	}
	for _, process := range b.live {
		if !process.closed {
			t.Error("a process was left running")
		}
	}
}
