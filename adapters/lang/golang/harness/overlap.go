//go:build go1.21

package harness

import (
	"errors"
	"sync/atomic"
)

// overlap makes calls from that many goroutines, which share one state.
type overlap struct {
	calls, lanes   int64
	started, ended atomic.Int64
	// busyNs sums the times of all calls but the first wave and the last.
	busyNs atomic.Int64
	// The time that counts lies between these two. Before it the lanes fill, and after it they drain.
	opened, closed int64
	// callsNs is nil unless the time of each call is wanted.
	callsNs []int64
}

func timeOverlap(b *Benchmark, calls, lanes int64, timed bool) (fields, error) {
	if b.Reset != nil {
		return nil, errors.New("a reset function cannot be left untimed while other calls go on; remove it, or --concurrency")
	}
	o := &overlap{calls: calls, lanes: lanes}
	if timed {
		o.callsNs = make([]int64, calls)
	}
	for int64(len(b.lanes)) < lanes {
		worker := b.NewWorker()
		for i, arg := range worker.arguments() {
			arg.Set(b.args[i])
		}
		b.lanes = append(b.lanes, worker)
	}
	ends := make(chan error, lanes)
	batch, err := timeBatch(b, func(int64) (err error) {
		for _, worker := range b.lanes[:lanes] {
			worker := worker
			go func() { ends <- o.work(worker) }()
		}
		for i := int64(0); i < lanes && err == nil; i++ {
			err = <-ends
		}
		return err
	}, calls)
	if err == nil {
		batch["elapsed_ns"], batch["busy_ns"], batch["calls_ns"] = o.closed-o.opened, o.busyNs.Load(), o.callsNs
	}
	return batch, err
}

func (o *overlap) work(worker *Benchmark) (err error) {
	defer catch(&err)
	for i := o.started.Add(1); i <= o.calls && err == nil; i = o.started.Add(1) {
		var callNs int64
		if callNs, err = timeSpan(worker.Loop, 1); o.callsNs != nil {
			o.callsNs[i-1] = callNs
		}
		if o.lanes < i && i <= o.calls-o.lanes {
			o.busyNs.Add(callNs)
		}
		switch o.ended.Add(1) {
		case o.lanes:
			o.opened = nowNs()
		case o.calls - o.lanes:
			o.closed = nowNs()
		}
	}
	return err
}
