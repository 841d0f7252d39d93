package usage

import (
	"context"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// Relay starts each batch on the CPU where the batch before it ended, whichever
// process ran that. CPUs differ in speed from moment to moment, and processes left
// alone each keep to their own, so that pairing would cancel little.
type Relay struct {
	mutex sync.Mutex
	cpu   int
	known bool
	// awake holds the members that are not suspended. Several need a CPU each.
	awake map[*relayed]bool
}

// Join returns process as a member of the relay. Its batches also gain starved_ns:
// the time for which it was ready to run and none of it was running.
func (r *Relay) Join(process adapters.Process) adapters.Process {
	if process.Info().PID == 0 {
		return process
	}
	p := &relayed{Process: process, relay: r, crew: newCrew(process.Info().PID)}
	r.wake(p)
	return p
}

func (r *Relay) wake(p *relayed) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.awake == nil {
		r.awake = map[*relayed]bool{}
	}
	r.awake[p] = true
}

func (r *Relay) rest(p *relayed) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.awake, p)
}

func (r *Relay) next() (cpu int, known bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.cpu, r.known && len(r.awake) == 1
}

func (r *Relay) passOn(from *thread) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.awake) == 1 {
		r.cpu, r.known = from.lastCPU()
	}
}

type relayed struct {
	adapters.Process
	relay *Relay
	crew  *crew
}

func (p *relayed) Run(ctx context.Context, ops int64) (adapters.Batch, error) {
	p.crew.beforeBatch()
	if cpu, known := p.relay.next(); known && p.crew.worker != nil {
		// The kernel picks a CPU as the request wakes the thread. From then on it is
		// free again, so that neither it nor threads that it starts are held back.
		ctx = adapters.WhenSent(ctx, p.crew.worker.confine(cpu))
	}
	batch, err := p.Process.Run(ctx, ops)
	if err != nil {
		return batch, err
	}
	if starvedNs, known := p.crew.afterBatch(batch.ElapsedNs); known {
		batch.Readings[schema.StarvedNs] = starvedNs
		p.relay.passOn(p.crew.worker)
	}
	return batch, nil
}

func (p *relayed) Suspend() error {
	p.relay.rest(p)
	return p.Process.Suspend()
}

func (p *relayed) Resume() error {
	p.relay.wake(p)
	return p.Process.Resume()
}

func (p *relayed) Close() adapters.Exit {
	p.relay.rest(p)
	p.crew.close()
	return p.Process.Close()
}
