package child

import (
	"context"
	"errors"
	"fmt"

	"github.com/orchestrate/orchestrate/adapters"
)

// hire tells a child, before its setup, how many threads will call the function.
func (p *process) hire(ctx context.Context, threads adapters.Threads) error {
	if threads.Count == 0 {
		return nil
	}
	state := "separate"
	if threads.SharedState {
		state = "shared"
	}
	_, err := p.ask(ctx, fmt.Sprint("threads ", threads.Count, " ", state))
	if errors.Is(err, errors.ErrUnsupported) {
		return errors.New("this harness cannot call a function from several threads; leave out --threads, or this runtime")
	}
	p.info.Threads = threads.Count
	return err
}

// evenly rounds a batch up so that slow calls leave no thread without work.
func (p *process) evenly(ops int64) int64 {
	threads := int64(max(1, p.info.Threads))
	return (ops + threads - 1) / threads * threads
}
