package monitor

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// batchesPerThreadScan trades the cost of listing threads against missing a new one.
	batchesPerThreadScan = 32
	unbrokenShare        = 0.98
)

// Relay starts each batch on the CPU where the batch before it ended, whichever
// process ran that. CPUs differ in speed from moment to moment, and processes left
// alone each keep to their own, so that pairing would cancel little.
type Relay struct {
	cpu   int
	known bool
}

type relayed struct {
	adapters.Process
	relay   *Relay
	threads map[int]*thread
	// worker is the thread that ran longest in the last batch, or nil.
	worker  *thread
	batches int
}

// Join returns process as a member of the relay. Its batches also gain starved_ns:
// the time for which it was ready to run and none of it was running.
func (r *Relay) Join(process adapters.Process) adapters.Process {
	if process.Info().PID == 0 {
		return process
	}
	return &relayed{Process: process, relay: r, threads: map[int]*thread{}}
}

func (p *relayed) Run(ctx context.Context, ops int64) (adapters.Batch, error) {
	if p.batches%batchesPerThreadScan == 0 {
		p.scan()
		p.advance(nil, 0, 0)
	}
	p.batches++
	if p.relay.known && p.worker != nil && p.threads[p.worker.id] == p.worker {
		// The kernel picks a CPU as the request wakes the thread. From then on it is
		// free again, so that neither it nor threads that it starts are held back.
		ctx = adapters.WhenSent(ctx, p.worker.confine(p.relay.cpu))
	}
	batch, err := p.Process.Run(ctx, ops)
	if err != nil {
		return batch, err
	}
	var ranNs, waitedNs float64
	if p.worker != nil {
		ranNs, waitedNs, _ = p.worker.advance()
	}
	// Most batches are one thread running throughout, and the others need no look.
	if p.worker == nil || ranNs < unbrokenShare*batch.ElapsedNs {
		ranNs, waitedNs, p.worker = p.advance(p.worker, ranNs, waitedNs)
	}
	if p.worker != nil {
		// Threads also wait for each other, which is the program's own doing. So only
		// time that the process did not fill can count.
		batch.Readings[schema.StarvedNs] = min(waitedNs, max(0, batch.ElapsedNs-ranNs))
		p.relay.cpu, p.relay.known = p.worker.lastCPU()
	}
	return batch, nil
}

func (p *relayed) scan() {
	pid := p.Info().PID
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid)) // Without it, starvation stays unknown.
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil && p.threads[id] == nil {
			p.threads[id] = openThread(pid, id)
		}
	}
}

// advance adds what the threads did since they were last read to what the busiest
// so far did, and forgets ended ones.
func (p *relayed) advance(busiest *thread, ranNs, waitedNs float64) (_, _ float64, _ *thread) {
	mostNs := ranNs
	for id, t := range p.threads {
		ran, waited, alive := t.advance()
		if !alive {
			t.close()
			delete(p.threads, id)
			continue
		}
		if ranNs, waitedNs = ranNs+ran, waitedNs+waited; ran > mostNs {
			mostNs, busiest = ran, t
		}
	}
	return ranNs, waitedNs, busiest
}

func (p *relayed) Close() adapters.Exit {
	for _, t := range p.threads {
		t.close()
	}
	return p.Process.Close()
}
