package child

import (
	"context"
	"errors"
	"fmt"

	"github.com/orchestrate/orchestrate/adapters"
)

// overlapping is a process that keeps several calls in flight.
//
// While the lanes fill and drain, fewer are. So the harness times only what lies between the
// first wave of calls and the last, and the batch is given as if all had gone at that pace.
type overlapping struct {
	*process
	lanes int64
}

// withLanes leaves a process as it is if lanes is 0.
func withLanes(p *process, lanes int) adapters.Process {
	if lanes == 0 {
		return p
	}
	p.info.Threads, p.info.InFlight = lanes, lanes
	return overlapping{p, int64(lanes)}
}

func (o overlapping) overlap(ctx context.Context, calls int64, mode string, sent func()) (reply, error) {
	answer, err := o.exchange(ctx, fmt.Sprint("overlap ", calls, " ", o.lanes, " ", mode), sent)
	if errors.Is(err, errors.ErrUnsupported) {
		err = errors.New("this harness cannot keep several calls in flight; leave out --concurrency, or this runtime")
	}
	return answer, err
}

func (o overlapping) Run(ctx context.Context, request adapters.Request) (adapters.Batch, error) {
	calls := max(o.evenly(request.Ops), adapters.LeastWaves*o.lanes)
	answer, err := o.overlap(ctx, calls, "untimed", request.Sent)
	if err != nil {
		return adapters.Batch{}, err
	}
	batch, err := answer.batch(calls)
	batch.ElapsedNs = steadyNs(batch.ElapsedNs, answer.BusyNs, float64(calls), float64(o.lanes))
	return batch, err
}

// steadyNs is what all calls would take at the pace of those between the first wave and the last.
// The clock shows too fast a pace while rare slow calls have yet to fill their share of the lanes.
// The calls' own times allow for that, but miss any wait for a CPU before a call begins.
func steadyNs(windowNs, busyNs, calls, lanes float64) float64 {
	return max(windowNs, busyNs/lanes) * calls / (calls - 2*lanes)
}

func (o overlapping) TimeCalls(ctx context.Context, calls int) ([]float64, error) {
	all := int64(calls) + 2*o.lanes
	answer, err := o.overlap(ctx, all, "timed", nil)
	if err == nil && int64(len(answer.CallsNs)) != all {
		err = fmt.Errorf("the child broke the protocol: calls_ns has %d entries, not %d", len(answer.CallsNs), all)
	}
	if err != nil {
		return nil, err
	}
	return answer.CallsNs[o.lanes : all-o.lanes], nil
}

func (overlapping) RunEmpty(context.Context, int64) (adapters.Batch, error) {
	return adapters.Batch{}, errors.ErrUnsupported
}
