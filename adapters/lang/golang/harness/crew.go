//go:build go1.21

package harness

import (
	"errors"
	"sync/atomic"
)

// chunksPerThread lets all threads end together, whichever of them is the slowest.
const chunksPerThread = 64

// crew calls the function from several goroutines. The one that serves requests is the first.
type crew struct {
	workers []*Benchmark
	shared  bool
	// starts wake the others, each of which answers on ends.
	starts []chan struct{}
	ends   chan error
	chunk  int64
	left   atomic.Int64
}

func newCrew(b *Benchmark, threads int, shared bool) (*crew, error) {
	if b.Reset != nil {
		return nil, errors.New("a reset function cannot be left untimed while other threads go on; remove it, or --threads")
	}
	c := &crew{shared: shared, ends: make(chan error, threads)}
	for i := 0; i < threads; i++ {
		worker := b.NewWorker()
		worker.Setup = b.Setup
		if c.workers = append(c.workers, worker); i == 0 {
			continue
		}
		start := make(chan struct{}, 1)
		c.starts = append(c.starts, start)
		go func() {
			for range start {
				c.ends <- c.work(worker)
			}
		}()
	}
	return c, nil
}

func (c *crew) setup(words []string) error {
	for i, worker := range c.workers {
		if i > 0 && c.shared {
			for j, arg := range worker.arguments() {
				arg.Set(c.workers[0].args[j])
			}
		} else if err := worker.setup(words); err != nil {
			return err
		}
	}
	return nil
}

// loop makes that many calls in all.
func (c *crew) loop(calls int64) error {
	c.chunk = max(1, calls/int64(chunksPerThread*len(c.workers)))
	c.left.Store(calls)
	for _, start := range c.starts {
		start <- struct{}{}
	}
	err := c.work(c.workers[0])
	for range c.starts {
		if other := <-c.ends; err == nil {
			err = other
		}
	}
	return err
}

func (c *crew) work(worker *Benchmark) (err error) {
	defer catch(&err)
	for err == nil {
		before := c.left.Add(-c.chunk) + c.chunk
		if before <= 0 {
			break
		}
		err = worker.Loop(min(before, c.chunk))
	}
	return err
}

// handle answers what threads change, and leaves the rest to the first of them.
func (c *crew) handle(words []string, count int64) (fields, error) {
	first := c.workers[0]
	switch words[0] {
	case "setup":
		return fields{"keeps_state": first.keepsState()}, c.setup(words[1:])
	case "run":
		return timeBatch(first, c.loop, count)
	case "empty", "latency":
		return fields{"unsupported": true}, nil
	}
	return handle(first, words)
}
