// Package usage adds to each sample what the operating system knows of the
// process tree that gave it: CPU time, resident memory, I/O and hardware counters.
//
// It reads only between batches, while the child waits, and starts no thread of
// its own. A reading therefore covers the time since the batch before.
package usage

import (
	"cmp"
	"context"
	"maps"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/kernel"
	"github.com/orchestrate/orchestrate/schema"
)

type counters interface {
	Read() (kernel.Counts, error)
	Close()
}

type observed struct {
	adapters.Process
	// tree and counters are nil where they cannot be read.
	tree     *Tree
	counters counters
	// stale is true when the process has done work that belongs to no batch.
	stale       bool
	traffic     traffic
	maxRSSBytes float64
	unmeasured  map[schema.Metric]string
}

// Observe returns process with readings added to every batch, and with its peak
// memory and the reasons for missing readings added to its exit. A whole command
// takes its own readings and is returned as it is.
func Observe(process adapters.Process) adapters.Process {
	pid := process.Info().PID
	if pid == 0 {
		return process
	}
	o := &observed{Process: process, stale: true, unmeasured: map[schema.Metric]string{}}
	o.traffic.housekeeping.pid = pid
	var err error
	if o.tree, err = Follow(pid); err != nil {
		o.lack(err, schema.RSSBytes, schema.ReadBytes, schema.WriteBytes, schema.OtherBytes, schema.Cycles, schema.Instructions)
	} else if o.counters, err = o.tree.count(); err != nil {
		o.lack(err, schema.Cycles, schema.Instructions)
	}
	return o
}

func (o *observed) Run(ctx context.Context, ops int64) (adapters.Batch, error) {
	if o.stale {
		o.read(adapters.Batch{Readings: map[schema.Metric]float64{}})
		o.stale, o.traffic.pending = false, Usage{}
	}
	batch, err := o.Process.Run(ctx, ops)
	if err == nil {
		o.read(batch)
	}
	return batch, err
}

func (o *observed) RunEmpty(ctx context.Context, ops int64) (adapters.Batch, error) {
	o.stale = true
	return o.Process.RunEmpty(ctx, ops)
}

func (o *observed) TimeCalls(ctx context.Context, calls int) ([]float64, error) {
	o.stale = true
	return o.Process.TimeCalls(ctx, calls)
}

func (o *observed) Collect(ctx context.Context) error {
	o.stale = true
	return o.Process.Collect(ctx)
}

// read adds to the batch's readings.
func (o *observed) read(batch adapters.Batch) {
	if o.tree != nil {
		o.readTree(batch)
	}
	if o.counters == nil {
		return
	}
	counts, err := o.counters.Read()
	o.record(batch, schema.Cycles, counts.Cycles, err)
	o.record(batch, schema.Instructions, counts.Instructions, err)
}

func (o *observed) readTree(batch adapters.Batch) {
	used, err := o.tree.Read()
	if err != nil {
		o.lack(err, schema.RSSBytes, schema.ReadBytes, schema.WriteBytes, schema.OtherBytes)
		return
	}
	// A harness brackets the batch more closely, but sees only its own process.
	if _, given := batch.Readings[schema.CPUNs]; !given || o.tree.branched {
		batch.Readings[schema.CPUNs] = used.CPUNs
	}
	batch.Readings[schema.RSSBytes] = used.RSSBytes
	o.maxRSSBytes = max(o.maxRSSBytes, used.RSSBytes)

	used = o.traffic.own(used, batch)
	o.record(batch, schema.ReadBytes, used.ReadBytes, o.tree.root.ioErr)
	o.record(batch, schema.WriteBytes, used.WriteBytes, o.tree.root.ioErr)
	o.record(batch, schema.OtherBytes, used.OtherBytes, cmp.Or(errOtherBytes, o.tree.root.ioErr))
}

func (o *observed) record(batch adapters.Batch, metric schema.Metric, value float64, err error) {
	if err != nil {
		o.lack(err, metric)
		return
	}
	batch.Readings[metric] = value
}

func (o *observed) lack(reason error, metrics ...schema.Metric) {
	for _, metric := range metrics {
		o.unmeasured[metric] = reason.Error()
	}
}

func (o *observed) Close() adapters.Exit {
	var peakRSSBytes *float64
	if o.tree != nil {
		if peak, err := o.tree.root.peakRSSBytes(); err == nil {
			peakRSSBytes = new(max(peak, o.maxRSSBytes))
		}
		o.tree.Close()
		o.traffic.housekeeping.close()
	}
	if o.counters != nil {
		o.counters.Close()
	}
	exit := o.Process.Close()
	maps.Copy(o.unmeasured, exit.Unmeasured)
	exit.PeakRSSBytes, exit.Unmeasured = cmp.Or(peakRSSBytes, exit.PeakRSSBytes), o.unmeasured
	return exit
}
