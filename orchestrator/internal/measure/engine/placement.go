package engine

import (
	"context"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/usage"
)

// placement starts each batch on the CPU where the batch before it ended, whichever
// process ran that. CPUs differ in speed from moment to moment, and processes left
// alone each keep to their own, so that pairing would cancel little.
type placement struct {
	cpu   int
	known bool
}

// run is for a process that has the machine to itself.
func (p *placement) run(ctx context.Context, child *usage.Observed, ops int64) (adapters.Batch, error) {
	request := adapters.Request{Ops: ops}
	if p.known {
		// The kernel picks a CPU as the request wakes the thread. From then on it is
		// free again, so that neither it nor threads that it starts are held back.
		request.Sent = child.Confine(p.cpu)
	}
	batch, err := child.Run(ctx, request)
	if cpu, known := child.LastCPU(); known {
		p.cpu, p.known = cpu, true
	}
	return batch, err
}
