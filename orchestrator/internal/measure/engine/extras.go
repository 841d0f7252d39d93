package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats"
)

const (
	// emptyLoopReachNs is the time per call above which the loop's own cost, at
	// most some tens of nanoseconds, is not worth the wait to measure.
	emptyLoopReachNs = 1000
	// emptyLoopTime, or two rests of the compiler, lets the empty loop reach its last tier too.
	emptyLoopTime  = 150 * time.Millisecond
	emptyBatchTime = time.Millisecond
	emptyBatches   = 15
	// cheapCallNs is the time per call up to which every process has its result checked again.
	cheapCallNs = 1e6
)

// timeExtras comes after the samples, whose compiled code it could disturb.
func (p *process) timeExtras(ctx context.Context) error {
	if err := p.timeCalls(ctx); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return fmt.Errorf("while timing single calls: %w", err)
	}
	if err := p.timeEmptyLoop(ctx); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return fmt.Errorf("while timing the empty loop: %w", err)
	}
	if teller, can := p.child.Process.(adapters.HeapTeller); can && len(p.Earlier) == 0 {
		p.Heap, _ = teller.Heap(ctx) // It only describes the runtime.
	}
	p.callAgain(ctx)
	return nil
}

// callAgain collects results on used state. It takes two, since one that goes round
// in a cycle can be back at its first value. It comes last, and the samples stand if it fails.
func (p *process) callAgain(ctx context.Context) {
	if p.Info.Value == nil || len(p.Earlier) > 0 && stats.Median(timesOf(p.Process.Samples)) > cheapCallNs {
		return
	}
	for range 2 {
		value, err := p.child.CallAgain(ctx)
		if err != nil {
			return
		}
		p.LaterValues = append(p.LaterValues, value)
	}
}

func (p *process) timeCalls(ctx context.Context) error {
	calls := p.latencyCalls()
	if calls == 0 || p.Program.WholeCommand {
		return nil
	}
	// No request may come near the timeout. The first one warms the timing loop.
	chunk := int(min(int64(calls), p.opsFor(p.set.Settings.Timeout/10)))
	if _, err := p.child.TimeCalls(ctx, max(1, chunk/10)); err != nil {
		return err
	}
	for len(p.Process.CallsNs) < calls {
		times, err := p.child.TimeCalls(ctx, min(chunk, calls-len(p.Process.CallsNs)))
		if err != nil {
			return err
		}
		p.Process.CallsNs = append(p.Process.CallsNs, times...)
	}
	return nil
}

// timeEmptyLoop needs only the first process: the loop is the same in all.
func (p *process) timeEmptyLoop(ctx context.Context) error {
	if len(p.Earlier) > 0 || p.Program.WholeCommand || stats.Median(timesOf(p.Process.Samples)) > emptyLoopReachNs {
		return nil
	}
	var times []float64
	ops, span := p.opsFor(emptyBatchTime), max(emptyLoopTime, 2*p.Program.CompilerRest)
	if p.Program.Layouts {
		span = 0
	}
	for start := p.set.Now(); len(times) < emptyBatches || p.set.Now().Sub(start) < span; {
		batch, err := p.child.RunEmpty(ctx, ops)
		if err != nil {
			return err
		}
		times = append(times, batch.ElapsedNs/float64(ops))
	}
	p.Process.EmptyLoopNs = new(stats.Median(times[len(times)-emptyBatches:]))
	return nil
}
