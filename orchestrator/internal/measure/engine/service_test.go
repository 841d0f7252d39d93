package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// scriptedServer takes twice its CPU time for each request, on a clock of the test's.
type scriptedServer struct {
	adapters.Process
	now *time.Time
	// script gives the CPU per request and the compiler's work, once the server has run that long.
	script  func(ran time.Duration) (cpuNs, compiled float64)
	ran     time.Duration
	offered adapters.Schedule
}

func (s *scriptedServer) Info() adapters.Info { return adapters.Info{Server: s} }
func (*scriptedServer) Connections() int      { return 4 }
func (*scriptedServer) Suspend() error        { return nil }
func (*scriptedServer) Resume() error         { return nil }
func (*scriptedServer) Close() adapters.Exit  { return adapters.Exit{} }

func (s *scriptedServer) Run(_ context.Context, request adapters.Request) (adapters.Batch, error) {
	cpuNs, compiled := s.script(s.ran)
	cpuNs *= float64(request.Ops)
	s.ran, *s.now = s.ran+time.Duration(2*cpuNs), s.now.Add(time.Duration(2*cpuNs))
	return adapters.Batch{ElapsedNs: 2 * cpuNs, Ops: request.Ops, Readings: map[schema.Metric]float64{schema.CPUNs: cpuNs, schema.Compiled: compiled}}, nil
}

func (s *scriptedServer) Offer(_ context.Context, schedule adapters.Schedule) (schema.Served, error) {
	s.offered = schedule
	return schema.Served{Rate: schedule.Rate}, nil
}

func serveSet(t *testing.T, earlier []schema.Process, servers ...*scriptedServer) []Outcome {
	now := new(time.Now())
	var contenders []Contender
	for _, server := range servers {
		server.now = now
		contenders = append(contenders, Contender{Earlier: earlier, Program: adapters.Program{
			Traits: adapters.Traits{Service: true},
			Launch: func(context.Context, adapters.Launch) (adapters.Process, error) { return server, nil },
		}})
	}
	set := Set{
		Settings: schema.Settings{WarmupMode: schema.ModeAdaptive, WarmupTimeout: time.Second, WarmupCap: 20 * time.Second, Processes: 4, Samples: 70, MinSamples: 3},
		Random:   rand.New(rand.NewPCG(1, 1)), Now: func() time.Time { return *now }, OnLongWarmup: func(int) {},
	}
	return set.Run(t.Context(), contenders)
}

func costing(cpuNs float64) *scriptedServer {
	return &scriptedServer{script: func(time.Duration) (float64, float64) { return cpuNs, 0 }}
}

func TestServersGetOneScheduleThatTheSlowestCanHold(t *testing.T) {
	fast, slow := costing(1e4), costing(2.5e5)
	outcomes := serveSet(t, nil, fast, slow)
	if fast.offered != slow.offered || slow.offered.Rate != 500 || outcomes[1].Process.Samples.NsPerOp(0) != 2.5e5 {
		t.Errorf("the schedules are %+v and %+v, and the time %v", fast.offered, slow.offered, outcomes[1].Process.Samples.NsPerOp(0))
	}
	if serveSet(t, []schema.Process{outcomes[0].Process}, fast); fast.offered.Rate != 500 {
		t.Errorf("a later set has the rate %v", fast.offered.Rate)
	}
}

func TestAServerThatCompilesAgainIsMeasuredAgain(t *testing.T) {
	late := &scriptedServer{script: func(ran time.Duration) (float64, float64) {
		if ran < 2*time.Second {
			return 3e4, 10
		}
		return 1e4, 50
	}}
	process := serveSet(t, nil, late, costing(1e4))[0].Process
	if slowest := slices.Max(timesOf(process.Samples)); slowest != 1e4 || process.Samples.Len() != 70 || process.Warmup.Cold {
		t.Errorf("%d samples of up to %v ns, after %+v", process.Samples.Len(), slowest, process.Warmup.End)
	}
}

func TestLongPausesLengthenBothParts(t *testing.T) {
	batches := 0
	pausing := &scriptedServer{script: func(time.Duration) (float64, float64) {
		if batches++; batches%4 == 0 {
			return 4e4, 0
		}
		return 1e4, 0
	}}
	plain := costing(1e4)
	if process := serveSet(t, nil, pausing, plain)[1].Process; process.Pace != schema.PaceBursts || process.Samples.Len() <= 70 || plain.offered.Length != 4*time.Second {
		t.Errorf("the pace is %s, with %d samples and a schedule of %v", process.Pace, process.Samples.Len(), plain.offered.Length)
	}
}

func TestAServerThatOnlyForwardsIsRefused(t *testing.T) {
	if err := serveSet(t, nil, costing(100))[0].Err; err == nil || !strings.Contains(err.Error(), "something else answers") {
		t.Errorf("got %v", err)
	}
}
