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

// bench is a machine with a scripted clock, which only scripted work advances.
type bench struct {
	t        *testing.T
	now      time.Duration
	settings schema.Settings
	live     []*scripted
}

func newBench(t *testing.T) *bench {
	return &bench{t: t, settings: schema.Settings{
		WarmupMode: schema.ModeAdaptive, WarmupIterations: 100, WarmupTimeout: 3 * time.Second, WarmupCap: 30 * time.Second, TargetCVPct: 5,
		Processes: 5, MaxProcesses: 30, Samples: 50, MinSamples: 3, SampleTime: 5 * time.Millisecond,
		ProcessTime: 2 * time.Second, TargetWidthPct: 1.5, Budget: 6 * time.Second, Timeout: time.Minute,
		Schedule: schema.SchedulePaired,
	}}
}

// script gives the time of a batch, and may add readings.
type script func(p *scripted, ops int64, readings map[schema.Metric]float64) time.Duration

func steady(perOp time.Duration) script {
	return func(_ *scripted, ops int64, _ map[schema.Metric]float64) time.Duration {
		return time.Duration(ops) * perOp
	}
}

type scripted struct {
	bench             *bench
	script            script
	age               time.Duration
	calls             int64
	batches           int
	collectedAfter    []int
	untimed           time.Duration
	failAfter         int
	suspended, closed bool
}

func (b *bench) contender(s script) (Contender, *scripted) {
	p := &scripted{bench: b, script: s}
	return Contender{Program: adapters.Program{Traits: adapters.Traits{CompilerRest: adapters.LongestCompilerRest}, Launch: func(context.Context, adapters.Launch) (adapters.Process, error) {
		b.live, p.batches, p.closed, p.suspended = append(b.live, p), 0, false, false
		return p, nil
	}}}, p
}

func (b *bench) run(seed uint64, contenders ...Contender) []Outcome {
	set := Set{
		Settings: b.settings, Random: rand.New(rand.NewPCG(seed, 1)), Machine: schema.Machine{Cores: 2, MemoryBytes: 8 << 30},
		Now: func() time.Time { return time.Unix(0, 0).Add(b.now) }, OnLongWarmup: func(int) {},
	}
	return set.Run(b.t.Context(), contenders)
}

// alone measures one script and expects it to succeed.
func (b *bench) alone(s script) (schema.Process, *scripted) {
	contender, p := b.contender(s)
	outcome := b.run(1, contender)[0]
	if outcome.Err != nil {
		b.t.Fatal(outcome.Err)
	}
	return outcome.Process, p
}

var errScripted = errors.New("scripted failure")

func (p *scripted) Run(_ context.Context, request adapters.Request) (adapters.Batch, error) {
	ops := request.Ops
	for _, other := range p.bench.live {
		if running := !other.suspended && !other.closed; running != (other == p) {
			p.bench.t.Fatalf("a batch ran while the wrong process was awake")
		}
	}
	if p.batches++; p.failAfter > 0 && p.batches > p.failAfter {
		return adapters.Batch{}, errScripted
	}
	readings := map[schema.Metric]float64{}
	elapsed := p.script(p, ops, readings)
	p.age, p.calls = p.age+elapsed, p.calls+ops
	p.bench.now += elapsed + time.Duration(ops)*p.untimed
	return adapters.Batch{ElapsedNs: float64(elapsed), Ops: ops, Readings: readings}, nil
}

func (p *scripted) RunEmpty(_ context.Context, ops int64) (adapters.Batch, error) {
	p.bench.now += time.Millisecond
	return adapters.Batch{ElapsedNs: float64(2 * ops), Ops: ops}, nil
}

func (p *scripted) TimeCalls(_ context.Context, calls int) ([]float64, error) {
	return make([]float64, calls), nil
}

func (p *scripted) CallAgain(context.Context) (*schema.Value, error) {
	return nil, errors.ErrUnsupported
}

func (p *scripted) Collect(context.Context) error {
	p.collectedAfter = append(p.collectedAfter, p.batches)
	return nil
}

func (p *scripted) Info() adapters.Info { return adapters.Info{} }
func (p *scripted) Suspend() error      { p.suspended = true; return nil }
func (p *scripted) Resume() error       { p.suspended = false; return nil }
func (p *scripted) Close() adapters.Exit {
	p.closed = true
	return adapters.Exit{}
}

func nsPerOp(samples schema.Samples) float64 { return sum(samples.ElapsedNs) / sum(samples.Ops) }
